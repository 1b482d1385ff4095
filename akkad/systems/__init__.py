"""The four smaller games, as pure as the rules of Akkad."""
