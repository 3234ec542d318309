"""The duel of hidden cards."""

ORDER = 50
ICON = "cards"
