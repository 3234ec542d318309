"""Examination and treatment."""

ORDER = 120
ICON = "heal"
NEEDS = "heal"
FOREMOST = True
PEACEFUL = True
