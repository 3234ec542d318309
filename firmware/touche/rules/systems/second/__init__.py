"""Naming a second."""

ORDER = 45
ICON = "shield"
COMPANION = True
PEACEFUL = True
