"""`akkad playtest`: a map and sheets from files, played many times on every core, with no database."""
