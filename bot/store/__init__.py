"""All the SQL, and its migrations. Rows go in and out as plain values."""
