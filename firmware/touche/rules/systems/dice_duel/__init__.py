"""The sabre duel on dice."""

ORDER = 40
ICON = "dice"
