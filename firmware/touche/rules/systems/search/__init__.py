"""Searching someone who is helpless or dead."""

ORDER = 230
OWN = True
