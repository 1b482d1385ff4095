"""Chapters, and logging their results."""
