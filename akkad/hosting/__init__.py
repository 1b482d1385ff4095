"""What a host does from the command line: checks, backups and upgrades."""
