"""Playtests on the site: asking for one, running it in the background, and showing what it found."""
