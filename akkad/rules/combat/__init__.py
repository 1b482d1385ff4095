"""One engagement between two fighters. It knows nothing of a map: a `Situation` says what lies around.

Who and where
    fighter     `Fighter` (character, current VIT, `Flags`, statuses); `current` gives its stats, AVO, DEF,
                RES and MVT with statuses counted; `max_vit`, `healed`, `hurt`, `spend_use`
    status      the one `Status` record, and those that weapons and attack spells inflict
    situation   `Situation`, and a `Position` for each side; `why_cannot_stand`

Fighting
    engagement  `Engagement(attacker, defender, book, situation)` fixes the order of strikes, or refuses
    play        `fight(engagement, dice)` gives an `Outcome`: both fighters afterwards (VIT, statuses, wear),
                each `Strike`, and the XP and weapon XP that each has earned
    forecast    `forecast(engagement)` runs the same strike down every branch, and rolls nothing
    matchup     equipping, footing and the ranking of weapons, for pages that set a fight up
    telling     `tell(outcome)` words it, strike by strike

Around a fight
    experience  the XP formulas, and `reward`, which adds what was earned and rolls the level-ups
    healing     `heal`, for healing spells
    support     what the spells that neither strike nor heal do
    volley      an area spell's reward; `splash` has the harm that spreads from a target
    upkeep      `side_upkeep` and `end_phase`: terrain, regeneration, poison, their credit, statuses passing
    death       `die`: Revenge and drops

`akkad.rules.battle` plays these on a map, and `akkad.rules.skirmish` without one.

A single strike that is never countered and never a crit is an engagement whose `Situation.mode` is "area"
(one target of an area spell) or "parting" (a Mancatcher's sure hit on a captive who walks away).

Each roll's purpose is "strike N/ROLL". N is 1 for the attack, 2 for the counter and 3 for the follow-up, in
whatever order they fall; Alacrity's is "strike N extra/ROLL". ROLL is "hit", "crit", "status" or a trait's
name. Feint's is "opening/Feint". What is certain either way is not rolled.
"""
