"""The skirmish, after the combat chapter of Vitaly Smirnov's tabletop game.

What needs a master, or more than two combatants, is in `touche_tools.game.skirmish`.
"""

ORDER = 100
ICON = "aim"
