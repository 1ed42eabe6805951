"""Which rows are a person's. They are found from the schema, so a new table only has to name its columns to match.

A row is a person's if one of its PLAYER_COLUMNS holds their `players.id`. It is exported, and erased with them.
"""

THEIR_PLAYERS = "(SELECT id FROM players WHERE user_id = :user)"
"""The subquery for a person's `players.id`s, on every server."""
PLAYER_COLUMNS = ("player", "challenger", "decliner")
PERSONAL_TABLES = f"""SELECT tables.name, columns.name FROM sqlite_master AS tables,
    pragma_table_info(tables.name) AS columns
             WHERE tables.type = 'table' AND tables.name != 'seats' AND columns.name IN {PLAYER_COLUMNS}"""
"""The query for each table of people's rows, with the column that says whose. Seats belong to their match instead."""

EXPORTED_AS = {
    ("tallies", "player"): "results",
    ("tips", "player"): "tips_seen",
    ("declines", "decliner"): "challenges_declined",
    ("declines", "challenger"): "challenges_refused",
}
"""The name in an export, by table and column. Any other table is exported under its own name."""

SERVER = "CAST(players.guild_id AS TEXT) AS server"
MATCH_COLUMNS = f"""matches.id, {SERVER}, CAST(channel_id AS TEXT) AS channel, place_kind, game, option,
    locale AS language, pace, purpose, found, organised, status, ending, aided, unrated, created_at, ended_at,
    seat, departure, place, turns, rating, rating_change, provisional"""
"""What is exported of each match and of the person's seat in it. The rest is the position, the clock and delivery."""
