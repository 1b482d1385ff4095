"""Scenarios: a map's objectives, and the events that its author has scripted.

A scripted event is a `Cue`, since an `Event` is something that has happened.

    vocabulary  `Objective`, `Cue`, `Trigger`, `Direction` and `Loot`, each with its `line` of map text
    text        those lines read and written, for `map_text`; `phrases` and `names` read their parts
    checks      `scenario_problems`, which refuse a plan
    advice      `warnings`, which do not

Playing
    progress    how a battle stands: `Aim`, `Verdict`, `Talk`
    firing      the moments at which events fire. It reads `signals`, has `directions` carry out the actions,
                and then has `judging` check the objectives
    conduct     what fleeing, raiding and groups do by themselves
    deeds       the Seize, Escape and Talk commands
    directing   for the GM: `confirm`, `play_on`, `fire`, `cancel`, `speak`, `narrate`, `enter`

Showing, from a state or from a side's view
    checklist   `checklist(battle)`
    cast        `pending(battle)`, `talks(battle)`
"""
