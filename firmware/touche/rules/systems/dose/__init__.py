"""Using an item on a neighbour."""

ORDER = 220
OWN = True
PEACEFUL = True
