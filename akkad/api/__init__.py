"""The public API. Its calls use the book's rules and store nothing."""
