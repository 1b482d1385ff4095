"""What every app needs of the web, and none of the game."""
