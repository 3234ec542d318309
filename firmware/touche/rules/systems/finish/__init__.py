"""Finishing off."""

ORDER = 130
ICON = "skull"
FOREMOST = True
