"""The ready enemies, and a campaign's own."""
