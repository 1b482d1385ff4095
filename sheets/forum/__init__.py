"""Writing and reading forum posts."""
