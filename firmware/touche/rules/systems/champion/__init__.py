"""Naming a champion."""

ORDER = 20
COMPANION = True
PEACEFUL = True
