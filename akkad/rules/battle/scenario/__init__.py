"""Scenarios: a map's objectives, and the events that its author has scripted.

A scripted event is a `Cue`, since an `Event` is something that has happened.

    vocabulary  `Objective`, `Cue`, `Trigger`, `Direction` and `Loot`, each with its `line` of map text
    progress    how a battle stands with them: `Aim`, `Verdict`, `Talk`
"""
