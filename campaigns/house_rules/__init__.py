"""How a campaign differs from the book."""
