"""Fights without a map. The rules are those of `combat`; the GM says who is in range, and beside whom.

state       `Skirmish`: the fighters, what has been told, and the spoils
acts        `bring_on`, `attack`, `wait`, `begin_phase`, `set_vit`
casting     `aim_of(spell)`: whom it can be cast on; `cast`
"""
