"""Taking back what an entry changed, from the sheets as they are now, and bringing it back.

`facts` says what a sheet holds, `effects` what an entry did to that, `reckoning` what the sheets come to
without it, and `obstacles` which other entries cannot stand then.
"""

from sheets.ledger.undo.operations import foresee, in_the_way, redo, summed_up, undo

__all__ = ["foresee", "in_the_way", "redo", "summed_up", "undo"]
