"""What finished matches amount to: ratings, records, replays and a person's export."""
