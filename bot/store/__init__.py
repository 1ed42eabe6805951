"""The SQLite database: its connections, migrations, queries and backups. Rows go in and out as plain values."""
