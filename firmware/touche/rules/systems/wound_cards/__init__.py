"""«БОЙ», with five cards that wound or parry."""

ORDER = 70
ICON = "wounded"
