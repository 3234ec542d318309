"""The duel of crab, wolf and cat."""

ORDER = 20
ICON = "duel"
FOREMOST = True
STOPPABLE = True
