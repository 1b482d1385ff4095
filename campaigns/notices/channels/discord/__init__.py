"""A campaign's webhook: its rounds, its chapters' results, and who owes an order."""
