"""Rolling at the table, and checking a roll."""
