"""What is made from finished matches: ratings, records, replays and a person's data export."""
