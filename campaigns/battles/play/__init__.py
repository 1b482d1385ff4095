"""A battle on a map, played by post."""
