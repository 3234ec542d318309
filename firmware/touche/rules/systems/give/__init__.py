"""Handing an item over."""

ORDER = 210
OWN = True
PEACEFUL = True
