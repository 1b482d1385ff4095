"""A GM's library of maps, and their editor."""
