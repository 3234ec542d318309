"""Games with rules of their own."""

import tomllib

from touche_tools.game.game_file import game_from

TAVERN = """
[attributes]
"ловкость" = { default = 1, min = 0, max = 5 }
"оружие" = { default = 0 }

[counters]
"ци" = { default = 3, refill = "day" }
"удары" = { default = 2, refill = "fight" }
"золото" = {}

[items]
"меч" = { adds = { "оружие" = 2 } }
"кираса" = { adds = { protection = 1 } }
"зелье" = { use = { wound = -1 } }
"отрава" = { use = { condition = "яд", change = { "ци" = "-d2" } } }

[conditions]
"яд" = { minutes = 30, adds = { strength = -1 }, ends = { wound = 2 } }
"связан" = { helpless = true, prompt = "Руки за спиной" }
"""
BRAWL = """
[contests."Драка"]
forced = true
alert = "Нападение!"
power = "strength + d6 + attacker + оружие"

[[contests."Драка".results]]
when = "lead == 0"
both = { wound = 1 }

[[contests."Драка".results]]
choose = [
  { name = "Ушиб", loser = { wound = 1 } },
  { name = "Ранить", loser = { wound = 2 } },
  { name = "Убить", needs = "lead >= 4", loser = { kill = true } },
]
"""
HITS = """
[health]
hits = true
respawn_minutes = 15

[[health.states]]
name = "В строю"

[[health.states]]
name = "Тяжран"
prompt = "Лежите. Можно шептать"
helpless = true
minutes = 30
becomes = "dead"
"""
THROW = """
[contests."Бросок"]
power = "edge"
moves = [
  { name = "камень", beats = ["ножницы"] },
  { name = "ножницы", beats = ["бумага"] },
  { name = "бумага", beats = ["камень"], costs = { "ци" = 1 } },
]
results = [{ when = "wins == 2", loser = { wound = 1 }, take = "any" }, { next = "again" }]
"""
MELEE = """
[contests."Свалка"]
forced = true
group = true
power = "strength + оружие"
results = [{ loser = { wound = 2 }, winner = { change = { "золото" = "ловкость" } } }]
"""


def own_game(*parts, cast=({}, {}), **sections):
    """`cast` holds the characters' fields, and `sections` go over those of the `parts`."""
    document = tomllib.loads("\n".join(parts)) | sections
    characters = [{"name": f"Герой {n}"} | each for n, each in enumerate(cast, 1)]
    return game_from(document | {"characters": characters})
