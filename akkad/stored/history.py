"""Every change to a stored class, oldest first. Add a line at the end; never reorder or remove one.

    added(Unit, morale=0),
    changed(Event, "text", "told", by=_text_as_told),

The first line makes version 2. A codec's version is that of the last line about a class that it holds.
"""

from akkad.stored.upgrading import Upgrade

UPGRADES: list[Upgrade] = []
