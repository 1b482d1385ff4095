"""Reading an order from a player's post. What is not plain is left open for the GM, and never guessed.

The post becomes `sentences`, their words `tokens`, and those `clauses` with one verb each. `plans` settles
which clauses make the turn and its fallback, and `turns` puts them to the rules. The verbs are in `verbs`.
"""

from campaigns.battles.play.pasting.reading import Reading, read_post, whose

__all__ = ["Reading", "read_post", "whose"]
