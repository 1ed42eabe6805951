"""The error that is answered with a sentence. `errors.py` has its special kinds."""


class Refusal(Exception):
    """Something that the bot will not do. `code` names a sentence under `refusal` in the catalogues.

    `facts` fill that sentence's blanks.
    """

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts
