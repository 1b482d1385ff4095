"""What `akkad serve` puts between the network and Django, so that no caller can tie up its threads."""
