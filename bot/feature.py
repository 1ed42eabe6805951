"""The one door between the core and a feature: every hook that the core calls."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Every layer calls these hooks, so this file imports none of them when it runs.
    from discord import Guild, Interaction

    from bot.delivery.plan import Audience
    from bot.delivery.play_panels import News
    from bot.delivery.shared_messages import Drawing
    from bot.locales import Words
    from bot.matches.actions.lobby import Request, SetUp
    from bot.matches.model.match import Match
    from bot.matches.model.scene import PublicMatch
    from bot.store.database import Transaction
    from bot.ui.menus.help_pages import HelpPage
    from bot.ui.options import BoardStyle, RenderOptions
    from bot.ui.screen import Button, Screen
    from bot.ui.table.table import Caption, Overlay


class Feature:
    """The base class of a feature's parts, which as a rule are cogs too. A hook does nothing until it is overridden.

    The core calls a hook on every feature in turn, in the order of `FEATURES` in `client.py`.
    """

    # Matches

    def match_saved(self, match: Match) -> None:
        """React to a match that has just been saved. Start any slow work in the background."""

    async def write_at_start(self, transaction: Transaction, match: Match) -> None:
        """Write the feature's own rows in the transaction that begins a game."""

    async def write_at_end(self, transaction: Transaction, match: Match) -> None:
        """Write the feature's own rows in the transaction that ends a match."""

    async def answer_find(self, interaction: Interaction, game: str) -> bool:
        """Answer a tap on Find, and return True. If no feature does, Find opens a challenge in its channel."""
        return False

    async def offer_opponent(self, interaction: Interaction, request: Request) -> bool:
        """Answer a start command that names nobody, and return True. If no feature does, it opens a challenge."""
        return False

    # Private matches that a feature runs, such as a puzzle

    guided_purposes: tuple[str, ...] = ()
    """The purposes of the private matches that this feature answers, in place of the computers."""

    async def answer_guided(self, interaction: Interaction, match: Match, remark: str | None) -> None:
        """Reply to a move or a tap in a match of `guided_purposes`. Show the `remark`, if there is one."""

    async def caption(self, match: PublicMatch) -> Caption | None:
        """Return the text and buttons to put under the board of a private match."""
        return None

    async def source_match(self, match: PublicMatch) -> PublicMatch | None:
        """Return the finished game that a private match plays on from, so that its seats keep their names."""
        return None

    async def answer_set_up(self, interaction: Interaction, wanted: SetUp) -> bool:
        """Answer a `/practice` from a position or against nobody, and return True. Otherwise it is refused."""
        return False

    # Remote panels, which are away from their table. There Discord no longer checks who may see the game.

    async def admit_remote_tap(self, interaction: Interaction, match_id: str) -> bool:
        """Return True to let a tap on a remote panel through. Raise a Refusal to say why it is not."""
        return False

    async def answer_remote_tap(self, interaction: Interaction, match: Match, selection: str, overlay: Overlay) -> None:
        """Reply with a panel to a tap that this feature has admitted."""

    async def may_update_remote_panel(self, match: Match, user_id: int) -> bool:
        """Return True if this person's remote panel may be edited without a tap."""
        return False

    # People's choices and data

    def board_style(self, user_id: int) -> BoardStyle | None:
        """Return the style that this person has chosen for their private messages."""
        return None

    async def ping_audience(self, match: Match) -> Audience | None:
        """Return whom the match's ping is to mention, and when. None leaves the ping as it is."""
        return None

    async def remove_person(self, user_id: int, guild_id: int | None) -> None:
        """Take someone out of the feature: on a server that has barred them or, with None, before their erasure."""

    async def draw_shared(self, guild_id: int, kind: str, argument: str) -> Drawing | None:
        """Draw again a shared message that named an erased person. If no feature does, the message is deleted."""
        return None

    # Catching up

    async def redraw(self, guild_id: int | None) -> None:
        """Draw the feature's messages again in a new language or style: on one server or, with None, on all."""

    async def come_online(self) -> None:
        """Take up the feature's work, at each start and each new connection, once Discord has sent the servers."""

    async def after_restore(self) -> None:
        """Correct the feature's rows when the bot starts on a backup, before anything is sent from them."""

    # Additions to the core's screens

    def play_panel_buttons(self, buttons: list[Button], words: Words) -> list[Button]:
        """Return the first row of the `/play` panel."""
        return buttons

    def hello_buttons(self, words: Words) -> list[Button]:
        """Return buttons for the panel that the bot posts when it is added to a server."""
        return []

    async def play_panel_news(self, guild: Guild, channel_ids: set[int]) -> dict[int, News]:
        """Return, by channel, the foot of the `/play` panels. Call `PlayPanels.note_news` when it changes."""
        return {}

    def help_page(self, page: HelpPage, words: Words) -> HelpPage:
        """Return the page of `/help`, with the feature's lines and buttons."""
        return page

    async def settings_section(self, guild_id: int, options: RenderOptions) -> Screen:
        """Return a section for a server's `/settings`."""
        return []

    async def me_section(self, interaction: Interaction) -> Screen:
        """Return a section for the top of the caller's `/me`."""
        return []

    async def me_entries(self, interaction: Interaction) -> list[Button]:
        """Return entries for the list in `/me`, each as the button that removes it."""
        return []

    async def stats_section(self, interaction: Interaction, user_id: int) -> Screen:
        """Return a section for the `/stats` of this user."""
        return []

    def leaderboard_buttons(self, words: Words) -> list[Button]:
        """Return buttons that lead from `/leaderboard` to other boards."""
        return []

    async def games_section(self, interaction: Interaction) -> Screen:
        """Return a section to follow the caller's `/games`."""
        return []

    def games_buttons(self, words: Words) -> list[Button]:
        """Return buttons to put under `/games`."""
        return []

    def more_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """Return buttons for the first row of a table's More menu."""
        return []

    def record_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """Return buttons to follow Replay wherever a finished game is shown."""
        return []

    def replay_buttons(self, match: PublicMatch, played: int, words: Words) -> list[Button]:
        """Return buttons for the step of a replay at which `played` moves have been made."""
        return []

    def ending_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """Return buttons to follow Replay on a finished table. By default they are the `record_buttons`."""
        return self.record_buttons(match, words)

    def newcomer_buttons(self, game: str, words: Words) -> list[Button]:
        """Return buttons for the pings of someone who has never played this game."""
        return []

    def no_show_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        """Return buttons for the table and the ping of a game to which someone did not come."""
        return []
