"""Joining someone else's fight."""

ORDER = 10
COMPANION = True
