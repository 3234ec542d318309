"""The brawl."""

ORDER = 30
ICON = "fist"
