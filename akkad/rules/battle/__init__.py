"""The grid battle. A `Battle` is frozen data; playing gives a `Step`, which is the next one and its events.

Maps
    tiles       `Tile`, `read_tile("D-12")`, `row_name`
    ground      `Ground`: terrain, obstacles, chests and villages, roofs, mines; `painted` changes a tile
    plan        `Plan`: a reusable map with its deployment tiles, enemies, factions and fog; `problems`
    looks       `LOOKS`, `Backdrop`: how the ground is drawn, which no rule reads
    map_text    `read_plan(text)`, `write_plan(plan)`, `EXAMPLE`; `grid_text.LEGEND` names the symbols
    ready_maps  `READY_MAPS`, by key
    scenario    a map's objectives and scripted events, from their text to their ending

Playing. `Step`, `Battle`, `Event`, `Order` and `Plan` go to JSON and back by pydantic's `TypeAdapter`.
    muster      `begin(plan, book, company, enemies, tiles, key, chest, salt)`
    phases      `resolve_order(battle, book, order, dice)`, which refuses an order that has become impossible;
                `resolve_phase(battle, book, orders, dice)`, which has the rest Wait and starts the next phase
    tactics     `suggest(battle, book)`: orders for the units with a stance; `standing_order` for a character
    overrides   `set_position`, `set_vit`, `add_status`, `remove_status`, `set_done`, `set_stance`,
                `set_roll`, `change_map`, `add_enemy`
    settling    `victor(battle)`; `settle(opening, battle, book)`: each character as the battle leaves it

Showing
    events      `event.fact`: what happened, as one of the classes in `facts`; `event.text` words it
    secrecy     `view(step, book, side)`: the state and the events without their secrets. Everything that a
                player sees, and each call below that is made for a player, starts from it
    sight       `tiles_in_sight(battle, side)`, to draw the fog
    threat      `threats(battle, book, side, moving)`: the foes that could strike each tile

Writing an order. It is a list of actions, as is its fallback, and grows from `Order(unit_id)`.
    planning    `destinations(battle, book, order)`; then `order.then(move_to(tile))`
                `options(battle, book, order)`, with any reasons; then `order.then(option.action)`
                `question(battle, book, order)`, until it is None; each time `order.picking(choice.value)`
                `options` again: after the command only a last move or setting down can be left
                `preview(battle, book, order)`: sentence, forecasts, notes and warning; `sentence` alone
                Each raises `Refusal` if the order so far is not possible.
    teamwork    `outlook(battle, book, orders)`: clashes, and where everyone will stand; `resolves_on_posting`
    supposing   an order's `assumes` and `after`: `check_terms`, `in_sequence`, and the board without a foe
    peril       `peril(battle, book, order)`: the chance of falling this round; `exposure`; `felling`

A die's purpose is "round R/UNIT/OCCASION/ROLL", such as "round 2/7/attack/strike 1/hit", so a rewind meets
the same dice. A level's is "growth/UNIT/level N/STAT", and belongs to the character rather than the battle.
"""
