"""Notices by email, to an address whose owner has confirmed it."""
