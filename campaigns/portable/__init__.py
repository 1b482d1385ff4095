"""Taking everything with you: a whole campaign as one file, and a user's own data."""
