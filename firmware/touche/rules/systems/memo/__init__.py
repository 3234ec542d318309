"""The duel of memory."""

ORDER = 80
ICON = "grid"
