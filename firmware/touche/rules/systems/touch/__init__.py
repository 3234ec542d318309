"""The attack by a touch."""

ORDER = 10
ICON = "sword"
FOREMOST = True
