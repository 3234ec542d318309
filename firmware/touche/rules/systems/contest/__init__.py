"""A contest that the game file describes."""

ORDER = 200
OWN = True
