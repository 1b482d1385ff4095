"""The rulebook as pages that need no account and no database."""
