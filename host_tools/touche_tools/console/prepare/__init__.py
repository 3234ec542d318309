"""The checklist: what is left before the game, and what needs charging."""
