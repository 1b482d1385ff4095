"""Each round's table talk: what the company says while it plans."""
