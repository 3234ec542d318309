from itertools import product

from tests.touche.ui.slots import ALIAS, HEALTHY, NAME, NUMBER


def scenes(slots):
    result = HEALTHY | {"verdict": slots.say("order.title"), "tone": "warn", "icon": "master"}
    orders = [slots.say(key) for key in slots.keys("order.*") if key != "order.soon"]
    phases = slots.all("phase.*")
    template = slots.say("order.soon", "{}").replace("4", "{}")
    soon = [template.format(*each) for each in product(phases, slots.all("time.minutes"))]
    for effect in orders + phases + soon:
        yield "result", slots.buttons(None, "button.ok"), result | {"effect": effect, "act": NAME}
    yield from slots.menu("menu.history", [(ALIAS, None)], orders + phases)

    home = HEALTHY | {"name": NAME, "number": NUMBER, "marker": "red", "badges": []}
    for note in phases:
        data = home | {"note": note, "timers": [], "strength": None}
        yield "home", slots.buttons("button.menu", None), data
    retired = {"title": slots.say("retired.title"), "text": slots.say("retired.text")}
    yield "notice", (None, None, False), retired | {"icon": "off_game", "tone": "plain"}
    away = {"title": slots.say("off_game.title"), "text": slots.say("off_game.text")}
    buttons = slots.buttons("menu.card", "button.return")
    yield "notice", buttons, away | {"icon": "off_game", "tone": "plain"}
    yield from slots.menu("menu.title", product(slots.all("menu.monsters menu.unmask"), [None]))
    titles = slots.all("monsters.take monsters.leave")
    for title, text in product(titles, slots.all("monsters.shelved monsters.lost")):
        asked = {"icon": "warning", "tone": "warn", "title": title, "text": text, "name": NAME}
        yield "notice", slots.buttons("button.yes", "button.no"), asked
    yield from slots.menu("menu.monsters", [(ALIAS, None)], slots.all("monsters.hint"))
