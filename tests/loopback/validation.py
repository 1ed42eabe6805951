"""The messages that Discord refuses to send, and the edits that it refuses to make."""

from tests.loopback.errors import Refused
from tests.loopback.things import COMPONENTS_V2, Attachment, Json, Message

ACTION_ROW = 1
LONGEST_CONTENT = 2000


def check_message(body: Json, edited: Message | None = None) -> None:
    """Raises Refused. An edit is judged by the message that it would leave: what it does not name stays."""
    before: Json = {}
    if edited:
        before = {"content": edited.content, "components": edited.components, "flags": edited.flags}
    after = before | body
    content = after.get("content") or ""
    is_v2 = (after.get("flags") or 0) & COMPONENTS_V2

    if edited and edited.flags & COMPONENTS_V2 and not is_v2:
        raise _invalid("the Components V2 flag cannot be removed")
    if is_v2 and (content or after.get("embeds")):
        raise _invalid("a Components V2 message cannot have content or embeds")
    if not is_v2 and any(part["type"] != ACTION_ROW for part in after.get("components") or ()):
        raise _invalid("without the Components V2 flag, every component must be in an action row")
    if len(content) > LONGEST_CONTENT:
        raise _invalid(f"content is longer than {LONGEST_CONTENT} characters")


def check_files(files: tuple[Attachment, ...], limit: int) -> None:
    """Raises Refused. The limit is on each file."""
    if any(len(file.data) > limit for file in files):
        raise Refused(413, 40005, "Request entity too large")


def _invalid(reason: str) -> Refused:
    return Refused(400, 50035, f"Invalid Form Body: {reason}")
