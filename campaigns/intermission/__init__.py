"""What each character is owed between chapters."""
