"""Forms, which Discord calls modals. One that is sent back goes to the handler of its route, as a tap does."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from discord import Interaction, ui

from bot.matches.limits import MAX_TYPED_LENGTH
from bot.ui.routes import Route


class Field(NamedTuple):
    """One line of text to fill in."""

    name: str
    label: str
    example: str
    value: str | None = None
    required: bool = True


async def show(interaction: Interaction, title: str, route: Route, fields: Sequence[Field]) -> None:
    form = ui.Modal(title=title, custom_id=str(route))
    for name, label, example, value, required in fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=name, placeholder=example, default=value, required=required, max_length=MAX_TYPED_LENGTH
        )
        form.add_item(ui.Label(text=label, component=box))
    form.stop()  # So that discord.py keeps no copy, and the form still works after a restart.
    await interaction.response.send_modal(form)


def answers(interaction: Interaction) -> dict[str, str]:
    """Return what was typed in a form, by the name of each field."""
    labels = cast(dict[str, Any], interaction.data).get("components", ())
    return {label["component"]["custom_id"]: label["component"].get("value") or "" for label in labels}
