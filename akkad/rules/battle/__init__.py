"""The grid battle.

Maps
    tiles       Tile, read_tile("D-12"), row_name
    ground      Ground: terrain, obstacles, chests and villages, roofs, mines; `painted` changes a tile
    plan        Plan: a reusable map with its deployment tiles, enemies, factions and fog; `problems`
    map_text    read_plan(text), write_plan(plan), EXAMPLE; grid_text.LEGEND names the symbols
"""
