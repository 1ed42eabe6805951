"""The exception that is answered with a sentence to the user. `matches/model/errors.py` has its subclasses."""


class Refusal(Exception):
    """Something that the bot will not do. `code` is a key under `refusal` in the locales; `facts` fill its blanks."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts
