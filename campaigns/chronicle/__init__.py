"""A campaign as a story, told from what the whole company knows; and each character's record."""
