"""A map in one file with the enemies and homebrew that it needs, to take to another campaign or site."""
