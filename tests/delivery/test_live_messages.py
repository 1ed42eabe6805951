"""The public messages that are kept up to date share one pause in each channel."""

from itertools import pairwise

import discord
import pytest

from bot.delivery.live_messages import PAUSE_SECONDS
from tests.club import text
from tests.features.events.evening import Evening


@pytest.fixture
def edits(club, monkeypatch):
    """The time and the message of each edit that the bot makes with its own token."""
    made = []
    edit = discord.PartialMessage.edit

    async def noted(message, **arguments):
        made.append((club.bot.scheduler.clock(), message.id))
        return await edit(message, **arguments)

    monkeypatch.setattr(discord.PartialMessage, "edit", noted)
    return made


async def test_a_busy_event_and_a_busy_panel_take_turns_and_both_end_up_to_date(club, edits):
    panel = await club.slash(club.ann, "play")
    evening = Evening(club)
    event = await evening.open()
    for number in range(6):
        someone = club.member(f"Entrant {number}")
        await evening.tap(someone, "Join")
        await club.slash(someone, "monster start", club.guild.create_text_channel(f"lobby-{number}"), scatter=True)
        await club.env.advance_time(1)
    await club.env.advance_time(3 * PAUSE_SECONDS)
    times, message_ids = zip(*[edit for edit in edits if edit[1] in (panel.id, event.id)], strict=True)
    assert min(later - earlier for earlier, later in pairwise(times)) >= PAUSE_SECONDS - 0.001
    assert message_ids[:4] == (event.id, panel.id, event.id, panel.id)
    assert "Entrant 5" in evening.says
    assert "6" in text(panel)


async def test_a_pause_in_one_channel_holds_up_no_other(club, edits):
    panels = [await club.slash(who, "play", club.guild.create_text_channel(who.name)) for who in club.people[:3]]
    await club.slash(club.ann, "monster start")
    assert sorted(message_id for _, message_id in edits) == [panel.id for panel in panels]
    assert len({at for at, _ in edits}) == 1
