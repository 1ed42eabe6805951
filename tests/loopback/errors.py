"""Discord's error replies."""

from tests.loopback.things import Json


class Refused(Exception):
    """A request that Discord turns down. The server sends it as the reply."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.body: Json = {"code": code, "message": message}
        self.headers: dict[str, str] = {}
