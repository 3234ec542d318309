"""A game's own rules, from the game file to the rulebook.

`tables` and `contests` check what masters wrote, with its `formulas` and its `vocabulary` of names.
`packing` turns that into the bytes that `touche.rules.own` reads, and `warnings` finds what can
never happen. `sheets` checks a character's part, and `cases` plays written fights under them.
"""
