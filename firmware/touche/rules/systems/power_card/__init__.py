"""One card of power each."""

ORDER = 60
ICON = "star"
