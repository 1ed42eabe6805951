"""The commands of `little-big-monster`, and the parts that they share."""
