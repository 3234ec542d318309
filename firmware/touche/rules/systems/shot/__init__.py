"""The shot."""

ORDER = 90
ICON = "arrow"
