"""A sheet's way from draft to play, and rebuilds."""
