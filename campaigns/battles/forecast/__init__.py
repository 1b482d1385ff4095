"""The forecast page, and the parts of it that other pages share."""
