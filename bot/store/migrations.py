"""The schema, as the migrations that build it. `PRAGMA user_version` counts those that have been applied.

A released step is never edited: append another.
"""

import aiosqlite

APPLICATION_ID = int.from_bytes(b"LBMo")

MIGRATIONS = (
    """
    -- The only table that holds a Discord user's id or name. Others refer to it without a foreign key,
    -- because erasing a person rewrites it whole.
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        user_id INTEGER NOT NULL,
        guild_id INTEGER NOT NULL, -- 0 for direct messages, here and below
        name TEXT NOT NULL,
        UNIQUE (user_id, guild_id)
    );

    CREATE TABLE matches (
        id TEXT NOT NULL PRIMARY KEY,
        game TEXT NOT NULL,
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        locale TEXT NOT NULL,
        pace TEXT NOT NULL,
        option INTEGER NOT NULL,
        created_at REAL NOT NULL,
        status TEXT NOT NULL, -- open, playing, finished or closed
        ending TEXT,
        ended_at REAL,
        rematch_id TEXT,
        start TEXT,
        position TEXT,
        recent TEXT, -- JSON: a position a round ago, the moves since, and the kinds of event seen before it
        revision INTEGER NOT NULL, -- the number of log rows
        version INTEGER NOT NULL, -- goes up with every change that the table shows
        active_at REAL NOT NULL,
        deadline REAL,
        reminders INTEGER NOT NULL,
        overdue INTEGER NOT NULL,
        wake_at REAL,
        think_at REAL,
        offer TEXT,
        offer_seat INTEGER NOT NULL,
        note TEXT,
        note_seat INTEGER NOT NULL,
        notice TEXT,
        notice_for INTEGER NOT NULL,
        notice_no INTEGER NOT NULL,
        -- What Discord has been told:
        message_id INTEGER,
        shown INTEGER NOT NULL DEFAULT -1,
        ping_id INTEGER,
        ping_no INTEGER NOT NULL DEFAULT 0
    );
    CREATE UNIQUE INDEX one_live_match ON matches (channel_id) WHERE ended_at IS NULL;
    CREATE INDEX finished_matches ON matches (guild_id, ended_at) WHERE status = 'finished';
    CREATE INDEX clocks ON matches (wake_at) WHERE wake_at IS NOT NULL;
    CREATE INDEX thinking ON matches (think_at) WHERE think_at IS NOT NULL;

    CREATE TABLE seats (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player INTEGER, -- NULL for a computer, or for a person who has been erased
        live INTEGER NOT NULL,
        computer TEXT,
        invited INTEGER NOT NULL,
        departure INTEGER NOT NULL,
        moved INTEGER NOT NULL,
        offered INTEGER NOT NULL,
        wants_rematch INTEGER NOT NULL,
        place INTEGER,
        rating INTEGER,
        rating_change INTEGER,
        PRIMARY KEY (match_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_of_player ON seats (player, live) WHERE player IS NOT NULL;

    CREATE TABLE log (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL, -- move, undo or leave
        entry TEXT NOT NULL, -- the move; the number of moves undone; why the seat was left
        PRIMARY KEY (match_id, revision)
    ) WITHOUT ROWID;

    -- Tables that a newer one has replaced, until they are deleted from Discord.
    CREATE TABLE litter (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        message_id INTEGER NOT NULL,
        PRIMARY KEY (match_id, message_id)
    ) WITHOUT ROWID;

    CREATE TABLE ratings (
        player INTEGER NOT NULL,
        game TEXT NOT NULL,
        guild_id INTEGER NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        games INTEGER NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
    CREATE INDEX leaderboard ON ratings (guild_id, game, mu DESC);

    CREATE TABLE tallies (
        player INTEGER NOT NULL,
        against TEXT NOT NULL, -- people, a computer level, or a rival's players.id
        game TEXT NOT NULL,
        wins INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        draws INTEGER NOT NULL,
        PRIMARY KEY (player, against, game)
    ) WITHOUT ROWID;

    CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, language TEXT, style TEXT NOT NULL);
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """,
    """
    ALTER TABLE matches ADD COLUMN place_kind TEXT NOT NULL DEFAULT 'channel';
    ALTER TABLE matches ADD COLUMN turn_began INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN extended INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN ping_table_id INTEGER;
    ALTER TABLE matches ADD COLUMN offer_votes INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN purpose TEXT; -- of a private match
    ALTER TABLE matches ADD COLUMN task INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN grade TEXT;
    DROP INDEX one_live_match;
    CREATE UNIQUE INDEX one_live_match ON matches (channel_id) WHERE ended_at IS NULL AND place_kind != 'private';
    UPDATE matches SET turn_began = revision WHERE ended_at IS NULL;
    ALTER TABLE seats ADD COLUMN turns INTEGER;
    ALTER TABLE seats ADD COLUMN wish_ends REAL;

    ALTER TABLE ratings ADD COLUMN played_at REAL NOT NULL DEFAULT 0;
    UPDATE ratings SET played_at = coalesce((
        SELECT max(ended_at) FROM seats JOIN matches ON matches.id = match_id
        WHERE seats.player = ratings.player AND seats.rating IS NOT NULL AND matches.game = ratings.game
    ), 0);
    DROP INDEX leaderboard;
    CREATE INDEX leaderboard ON ratings (guild_id, game, games < 5, mu DESC, player, games, played_at);

    -- With these, the clocks and the start-up read no page that holds only finished matches.
    DROP INDEX clocks;
    CREATE INDEX clocks ON matches (wake_at, id) WHERE wake_at IS NOT NULL;
    DROP INDEX thinking;
    CREATE INDEX thinking ON matches (think_at, id) WHERE think_at IS NOT NULL;
    CREATE INDEX live_matches ON matches (guild_id, channel_id, place_kind, id, ended_at) WHERE ended_at IS NULL;
    CREATE INDEX ended_but_behind ON matches (id) WHERE ended_at IS NOT NULL AND place_kind = 'channel'
        AND (shown < version OR notice IS NOT NULL AND ping_no < notice_no OR ping_id AND notice IS NULL);
    CREATE INDEX finished_in_channel ON matches (channel_id, ended_at) WHERE status = 'finished';

    -- When someone last declined a challenger. Both are rows of `players`.
    CREATE TABLE declines (
        challenger INTEGER NOT NULL,
        decliner INTEGER NOT NULL,
        declined_at REAL NOT NULL,
        PRIMARY KEY (challenger, decliner)
    ) WITHOUT ROWID;
    CREATE INDEX declines_by ON declines (decliner);

    -- How each person did at each day's puzzle. `day` counts as Python's date.toordinal() does.
    CREATE TABLE puzzles (
        player INTEGER NOT NULL,
        game TEXT NOT NULL,
        day INTEGER NOT NULL,
        wrong_tries INTEGER NOT NULL,
        result TEXT, -- solved or given_up; NULL while it is neither
        streak INTEGER NOT NULL, -- the days in a row on which a puzzle was solved, up to this one
        PRIMARY KEY (player, day, game)
    ) WITHOUT ROWID;

    -- The channel in which a server has the day's puzzle announced, and the last day on which it was.
    CREATE TABLE daily_posts (guild_id INTEGER PRIMARY KEY, channel_id INTEGER, day INTEGER NOT NULL);

    -- The tips that each person has been shown.
    CREATE TABLE tips (player INTEGER NOT NULL, tip TEXT NOT NULL, PRIMARY KEY (player, tip)) WITHOUT ROWID;
    """,
    """
    ALTER TABLE matches ADD COLUMN aided INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN unrated TEXT;
    ALTER TABLE players ADD COLUMN absent INTEGER NOT NULL DEFAULT 0; -- found to have left the server
    ALTER TABLE puzzles DROP COLUMN streak; -- It follows from the days that were solved.
    ALTER TABLE daily_posts ADD COLUMN stopped_by TEXT; -- why the bot turned it off: gone or no_access

    -- The public /play panels, so that they can follow their server's language.
    CREATE TABLE play_panels (
        message_id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        locale TEXT NOT NULL, -- its language on a server that has none
        pinned INTEGER NOT NULL,
        drawn INTEGER NOT NULL -- a checksum of what it shows
    );
    CREATE INDEX play_panels_of_server ON play_panels (guild_id, pinned);
    """,
    """
    -- What a try at a lesson or a puzzle is of, and how it went.
    CREATE TABLE exercises (
        match_id TEXT NOT NULL PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
        player INTEGER NOT NULL,
        task INTEGER NOT NULL, -- a lesson's number from 0, or a puzzle's day
        grade TEXT -- right or wrong; NULL until it is judged
    ) WITHOUT ROWID;
    CREATE INDEX exercises_of_player ON exercises (player);
    INSERT OR IGNORE INTO exercises SELECT id, player, task, grade FROM matches JOIN seats ON match_id = id
        WHERE purpose IN ('lesson', 'puzzle');
    ALTER TABLE matches DROP COLUMN task;
    ALTER TABLE matches DROP COLUMN grade;
    """,
    """
    ALTER TABLE matches ADD COLUMN found INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN banks TEXT NOT NULL DEFAULT ''; -- each seat's seconds, with spaces between
    ALTER TABLE matches ADD COLUMN runner INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN paused_at REAL;
    ALTER TABLE matches ADD COLUMN cutoff REAL;
    ALTER TABLE matches ADD COLUMN thread_wait TEXT;
    DROP INDEX one_live_match;
    CREATE UNIQUE INDEX one_live_match ON matches (channel_id)
        WHERE ended_at IS NULL AND place_kind != 'private' AND thread_wait IS NULL;

    ALTER TABLE servers ADD COLUMN games_channel INTEGER;
    ALTER TABLE servers ADD COLUMN challenges_in_threads INTEGER NOT NULL DEFAULT 0;

    -- The threads that the bot opened, each for a match, and the people whom their names name.
    CREATE TABLE threads (
        id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        parent_id INTEGER NOT NULL,
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        misnamed INTEGER NOT NULL,
        archive_at REAL
    );
    CREATE INDEX threads_of_match ON threads (match_id);
    CREATE INDEX threads_to_rename ON threads (guild_id) WHERE misnamed;
    CREATE INDEX threads_to_archive ON threads (archive_at) WHERE archive_at IS NOT NULL;
    CREATE TABLE thread_names (
        thread_id INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
        player INTEGER NOT NULL,
        PRIMARY KEY (thread_id, player)
    ) WITHOUT ROWID;
    CREATE INDEX thread_names_of_player ON thread_names (player);

    -- In these two, `subject` is the row of `players` that gives a name to list, and `digest` outlasts its erasure.
    CREATE TABLE blocks (
        player INTEGER NOT NULL,
        digest TEXT NOT NULL,
        subject INTEGER NOT NULL,
        PRIMARY KEY (player, digest)
    ) WITHOUT ROWID;
    CREATE TABLE bars (
        guild_id INTEGER NOT NULL,
        digest TEXT NOT NULL,
        subject INTEGER NOT NULL,
        PRIMARY KEY (digest, guild_id)
    ) WITHOUT ROWID;
    CREATE INDEX bars_of_server ON bars (guild_id);
    CREATE TABLE lobby_removals (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        player INTEGER NOT NULL,
        PRIMARY KEY (match_id, player)
    ) WITHOUT ROWID;
    CREATE INDEX lobby_removals_of_player ON lobby_removals (player);

    -- Who is looking for a game. `channel_id` is where they tapped Find.
    CREATE TABLE seeks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL,
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        locale TEXT NOT NULL,
        game TEXT NOT NULL,
        pace TEXT NOT NULL,
        queued_at REAL NOT NULL, -- 0 for the front of the queue
        lapses_at REAL NOT NULL,
        UNIQUE (player, game, pace)
    );
    CREATE INDEX seeks_in_order ON seeks (guild_id, game, pace, queued_at);
    CREATE INDEX seeks_to_lapse ON seeks (lapses_at);

    -- Who has asked to be told when someone waits for a game, and when they lately were.
    CREATE TABLE alerts (
        player INTEGER NOT NULL,
        game TEXT NOT NULL,
        guild_id INTEGER NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
    CREATE INDEX alerts_of_server ON alerts (guild_id, game);
    CREATE TABLE alert_pings (player INTEGER NOT NULL, sent_at REAL NOT NULL, PRIMARY KEY (player, sent_at))
        WITHOUT ROWID;
    """,
    """
    ALTER TABLE matches ADD COLUMN organised INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN table_number INTEGER;
    ALTER TABLE matches ADD COLUMN closes_at REAL;
    ALTER TABLE matches ADD COLUMN used TEXT NOT NULL DEFAULT ''; -- as `banks`
    ALTER TABLE seats ADD COLUMN present INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE threads ADD COLUMN opened_at REAL NOT NULL DEFAULT 0;
    ALTER TABLE threads ADD COLUMN table_number INTEGER;
    CREATE INDEX threads_lately_opened ON threads (guild_id, opened_at);
    CREATE INDEX numbered_tables ON threads (parent_id, table_number) WHERE table_number IS NOT NULL;

    CREATE TABLE events (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        locale TEXT NOT NULL,
        kind TEXT NOT NULL, -- arena or league
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        repeats INTEGER NOT NULL,
        planned_at REAL NOT NULL, -- when it was first meant to start
        lasts REAL NOT NULL, -- seconds
        starts_at REAL NOT NULL,
        ends_at REAL, -- NULL until it has started
        outcome TEXT, -- NULL until it has ended
        ended_at REAL,
        tended_at REAL NOT NULL DEFAULT 0, -- when the bot last looked after it
        held_at REAL, -- since when the bot has lacked a permission for it
        -- What Discord has been told:
        message_id INTEGER,
        drawn INTEGER NOT NULL DEFAULT 0, -- a checksum of what the message shows
        announced INTEGER NOT NULL DEFAULT 0, -- whether its entrants have been told that it has ended
        settled INTEGER NOT NULL DEFAULT 0 -- whether nothing is left to do for it
    );
    CREATE INDEX unsettled_events ON events (guild_id) WHERE NOT settled;

    CREATE TABLE event_organisers (
        event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
        player INTEGER NOT NULL
    );
    CREATE INDEX event_organisers_by_player ON event_organisers (player);

    CREATE TABLE event_entrants (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
        player INTEGER NOT NULL,
        state TEXT NOT NULL, -- in, paused or left
        changed_at REAL NOT NULL,
        group_number INTEGER NOT NULL DEFAULT 0, -- from 1, in a league that has started
        called INTEGER NOT NULL DEFAULT 0, -- whether a league's one ping has been sent
        UNIQUE (event_id, player)
    );
    CREATE INDEX event_entrants_by_player ON event_entrants (player);

    -- No score is stored: standings are worked out from these matches. An entrant's number outlasts their erasure.
    CREATE TABLE event_games (
        match_id TEXT NOT NULL PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
        event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
        group_number INTEGER NOT NULL,
        first_entrant INTEGER NOT NULL, -- in seat 0
        second_entrant INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX games_of_event ON event_games (event_id);
    """,
    """
    -- When a whole game got its result. With it, a person's latest games are found without reading their others.
    ALTER TABLE seats ADD COLUMN finished_at REAL;
    UPDATE seats SET finished_at = (
        SELECT ended_at FROM matches
        WHERE id = match_id AND status = 'finished' AND coalesce(purpose, 'practice') = 'practice'
    ) WHERE player IS NOT NULL;
    CREATE INDEX finished_seats ON seats (player, finished_at) WHERE finished_at IS NOT NULL;

    -- What each person chose in /me. Here and below, `player` is their row of no server.
    CREATE TABLE own_settings (
        player INTEGER PRIMARY KEY,
        style TEXT, -- NULL for the place's own
        pings TEXT NOT NULL DEFAULT 'here' -- here, dm, deadline, or refused: here, because Discord refused a DM
    );

    -- The bot's direct messages to someone who has asked for them.
    CREATE TABLE mailboxes (
        player INTEGER PRIMARY KEY,
        channel_id INTEGER NOT NULL,
        locale TEXT NOT NULL,
        message_id INTEGER, -- the latest
        sent_at REAL,
        told TEXT NOT NULL DEFAULT '', -- the notices that it was sent for, each as match:number, with spaces between
        drawn INTEGER NOT NULL DEFAULT 0, -- a checksum of what it shows
        replaced_id INTEGER, -- the one before, until it is deleted
        telling TEXT -- as `told`, for one that may or may not have reached Discord
    );
    """,
    """
    -- A try keeps its own puzzle, whose position is the match's start. Until now a day's count went by its weekday.
    ALTER TABLE exercises ADD COLUMN count INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE exercises ADD COLUMN difficulty INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE exercises ADD COLUMN theme TEXT NOT NULL DEFAULT '';
    ALTER TABLE exercises ADD COLUMN memory TEXT NOT NULL DEFAULT '';
    ALTER TABLE exercises ADD COLUMN advice TEXT NOT NULL DEFAULT ''; -- moves, with spaces between
    ALTER TABLE exercises ADD COLUMN source TEXT; -- the match whose review it came from
    ALTER TABLE exercises ADD COLUMN source_page INTEGER NOT NULL DEFAULT 0;
    UPDATE exercises SET difficulty = coalesce((task - 1) % 7 + 1, 0)
        WHERE match_id IN (SELECT id FROM matches WHERE purpose = 'puzzle');
    UPDATE exercises SET count = coalesce((
        SELECT iif(game = 'lbf', 1 + (difficulty >= 4), 2 + (difficulty >= 5)) FROM matches WHERE id = match_id
    ), 0) WHERE difficulty;
    ALTER TABLE puzzles ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;

    -- As `puzzles`, for each puzzle of no day that a person has seen.
    CREATE TABLE extra_puzzles (
        player INTEGER NOT NULL,
        game TEXT NOT NULL,
        checksum INTEGER NOT NULL, -- of its position
        wrong_tries INTEGER NOT NULL,
        hinted INTEGER NOT NULL,
        result TEXT,
        PRIMARY KEY (player, game, checksum)
    ) WITHOUT ROWID;

    -- The latest announcement, and who has solved its puzzles on that server.
    ALTER TABLE daily_posts ADD COLUMN posted_in INTEGER;
    ALTER TABLE daily_posts ADD COLUMN message_id INTEGER;
    ALTER TABLE daily_posts ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0; -- a checksum of what it shows
    CREATE TABLE puzzle_solvers (
        player INTEGER NOT NULL,
        guild_id INTEGER NOT NULL,
        day INTEGER NOT NULL,
        game TEXT NOT NULL,
        shared_at REAL,
        streak INTEGER NOT NULL, -- when they shared
        PRIMARY KEY (guild_id, day, game, player)
    ) WITHOUT ROWID;
    CREATE INDEX puzzle_solvers_by_player ON puzzle_solvers (player);
    """,
    """
    -- Of one person's private matches, the one with the highest number was on their screen last.
    ALTER TABLE matches ADD COLUMN viewed INTEGER NOT NULL DEFAULT 0;

    ALTER TABLE threads ADD COLUMN opening_line_id INTEGER; -- the "started a thread" line, which keeps its first name

    CREATE TABLE event_cancellers (
        event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
        player INTEGER NOT NULL
    );
    CREATE INDEX event_cancellers_by_player ON event_cancellers (player);

    -- The shared messages that name each person. After an erasure `player` is 0, until the name has been taken off.
    CREATE TABLE shared_messages (
        player INTEGER NOT NULL,
        message_id INTEGER NOT NULL,
        server_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        locale TEXT NOT NULL,
        place_kind TEXT NOT NULL,
        subject TEXT NOT NULL, -- what it shows, as kind:argument; empty if it is about that person alone
        PRIMARY KEY (player, message_id)
    ) WITHOUT ROWID;
    CREATE INDEX shared_messages_by_id ON shared_messages (message_id);

    -- A removal from a lobby, or the pause after a decline, that concerns someone who has been erased.
    CREATE TABLE kept_sanctions (digest TEXT NOT NULL PRIMARY KEY, began_at REAL NOT NULL) WITHOUT ROWID;

    -- An erased person's old number would lead from the digest of their id to their games.
    UPDATE blocks SET subject = (random() & 0xFFFFFFFFFFFF) + 0x1000000000000
        WHERE subject NOT IN (SELECT id FROM players);
    UPDATE bars SET subject = (random() & 0xFFFFFFFFFFFF) + 0x1000000000000
        WHERE subject NOT IN (SELECT id FROM players);
    """,
    """
    -- With these, a server's lobbies are found, and its players counted, from the indexes alone.
    DROP INDEX live_matches;
    CREATE INDEX live_matches ON matches (guild_id, status, place_kind, id, channel_id, ended_at)
        WHERE ended_at IS NULL;
    CREATE INDEX live_seats ON seats (match_id, player, live) WHERE live = 1;
    """,
    """
    ALTER TABLE seats ADD COLUMN live_until REAL;
    ALTER TABLE seats ADD COLUMN is_new INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN away_until REAL;
    ALTER TABLE seats ADD COLUMN provisional INTEGER NOT NULL DEFAULT 0;
    UPDATE seats SET provisional = 1 WHERE (match_id, seat) IN (
        SELECT match_id, seat FROM (
            SELECT match_id, seat, row_number() OVER (PARTITION BY player, game ORDER BY ended_at) AS games
            FROM seats JOIN matches ON id = match_id WHERE rating IS NOT NULL
        ) WHERE games < 5
    );

    -- Each time that someone has been away. `player` is their row of no server.
    CREATE TABLE absences (
        player INTEGER NOT NULL,
        began_at REAL NOT NULL,
        ends_at REAL NOT NULL,
        PRIMARY KEY (player, began_at)
    ) WITHOUT ROWID;

    -- Public messages that are to be deleted at a time, or sooner if their subject ends.
    CREATE TABLE expiring_messages (
        message_id INTEGER PRIMARY KEY,
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        subject TEXT NOT NULL,
        delete_at REAL NOT NULL
    );
    CREATE INDEX messages_to_delete ON expiring_messages (delete_at);
    CREATE INDEX expiring_by_subject ON expiring_messages (subject);

    ALTER TABLE play_panels ADD COLUMN is_hello INTEGER NOT NULL DEFAULT 0; -- posted when the bot was added

    -- The one public message that shows a person's seeks on a server, and the last of them to lapse.
    CREATE TABLE seek_lines (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL UNIQUE,
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        locale TEXT NOT NULL,
        message_id INTEGER,
        drawn INTEGER NOT NULL DEFAULT 0, -- a checksum of what it shows
        lapsed_game TEXT,
        lapsed_pace TEXT,
        lapsed_at REAL NOT NULL DEFAULT 0
    );
    CREATE INDEX seek_lines_of_server ON seek_lines (guild_id);

    -- The last day whose puzzle was solved on the server, and how many days in a row led up to it.
    ALTER TABLE daily_posts ADD COLUMN solved_day INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE daily_posts ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
    -- Who has ever shared a puzzle's result on a server, and so is on its board of streaks.
    CREATE TABLE puzzle_sharers (player INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL);
    CREATE INDEX puzzle_sharers_of_server ON puzzle_sharers (guild_id);

    ALTER TABLE servers ADD COLUMN zone TEXT;
    ALTER TABLE events ADD COLUMN zone TEXT; -- in which a weekly series keeps its hour
    ALTER TABLE events ADD COLUMN series_at REAL; -- when the first of its series was meant to start
    ALTER TABLE events ADD COLUMN misses INTEGER NOT NULL DEFAULT 0; -- how many in a row before it were called off
    ALTER TABLE events ADD COLUMN moves_untold INTEGER NOT NULL DEFAULT 0; -- moves of its start, yet to be announced
    ALTER TABLE events ADD COLUMN reminded INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE event_removals (
        event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
        player INTEGER NOT NULL,
        PRIMARY KEY (event_id, player)
    ) WITHOUT ROWID;
    CREATE INDEX event_removals_by_player ON event_removals (player);
    """,
)


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    """Apply each migration after `version`, in a transaction of its own."""
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script};"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
