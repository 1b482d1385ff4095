"""Keeping a battle moving: deadlines, play that resolves itself, absence, and the post of a round."""
