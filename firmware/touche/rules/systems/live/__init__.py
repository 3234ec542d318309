"""The live fight, which badges only record."""

ORDER = 110
ICON = "marker_green"
NEEDS = "green"
