"""Every screen with everyday data, and with the longest data that it promises to hold."""

from importlib import import_module
from pathlib import Path


def gallery(language):
    paths = sorted(Path(__file__).parent.glob("gallery_*.py"))  # one for each further area
    areas = [import_module(f"tests.touche.ui.{path.stem}") for path in paths]
    return _basics(language) + [scene for area in areas for scene in area.gallery(language)]


def _basics(language):
    def t(russian, english):
        return russian if language == "ru" else english

    name = t("Арамис", "Aramis")
    long_name = t("Жан-Арман дю Пейре де Тревилль", "Jean-Armand du Peyrer Treville")
    solid_name = t("Щ", "W") + t("ж", "m") * 29
    alias = t("Человек в маске!", "Man in the masks")
    line21 = t("Получена тяжёлая рана", "You took a deep wound")
    text40 = t(
        "Держите значки рядом, пока идёт лечение.", "Keep the badges close while it is healed"
    )
    text42 = t(
        "Упадите и лежите молча, пока вас не найдут", "Fall down and lie still until you're found"
    )
    text60 = t(
        "Значки из разных игр не могут сражаться. Позовите мастера!!!",
        "Badges from different games cannot fight. Please call master",
    )
    title18 = t("Противник не готов", "Opponent not ready")
    keys = (t("Дальше", "Next"), t("Выбрать", "Choose"), True)
    long_keys = (t("Следующий", "Following"), t("Подтвердить", "Acknowledge"), True)
    only_ok = (None, t("Ясно", "OK"), False)
    no_keys = (None, None, False)
    home_keys = (t("Меню", "Menu"), t("Напасть", "Attack"), False)

    home = {"name": name, "number": 7, "state": 0, "dead": False, "stunned": False}
    home |= {"marker": "red", "timers": [], "note": None, "badges": [], "strength": None}
    timers = [(icon, t("10 мин", "10 min")) for icon in ("heal", "dying", "flee")]
    crowded = home | {"name": long_name, "number": 999, "timers": timers, "note": line21}
    crowded |= {"badges": ["silent", "stun"], "marker": "yellow", "state": -3}
    rows = [
        ("duel", t("Дуэль", "Duel"), None),
        ("heal", t("Лечить", "Heal"), "×2"),
        ("marker_yellow", t("Маркер", "Marker"), t("жёлтый", "yellow")),
        ("star", t("Удар из-под щита", "Blow of the bear"), "×3"),
        ("history", t("Последние бои", "Last fights"), None),
        ("settings", t("Настройки", "Settings"), None),
    ]
    menu = {"title": t("Меню", "Menu"), "rows": rows, "selected": 0}
    people = [(name, 7, "red", 3, None), (alias, 999, "green", 2, "sword")]
    people += [(t("Портос", "Porthos"), 12, "yellow", 1, "shield"), (alias, 31, "red", 0, None)]
    nearby = {"title": t("Кто рядом", "Nearby"), "rows": people, "selected": 0}
    nearby["empty"] = t("Рядом никого нет. Подойдите ближе.", "Nobody is near. Come closer.")
    alert = {"title": t("Нападаю!", "I attack!"), "name": name, "marker": "red"}
    alert |= {"seconds": 4, "total": 5}
    challenge = {"title": t("Вызов на дуэль", "Duel challenge"), "name": long_name}
    challenge |= {"marker": "green", "seconds": 28, "total": 30}
    notice = {"icon": "warning", "tone": "warn", "title": title18, "text": text60}
    aim = {"icon": "aim", "tone": "plain", "title": t("Цель", "Target"), "name": name}
    aim |= {"text": t("Коснитесь плеча", "Touch a shoulder"), "marker": "yellow"}
    healing = {"icon": "heal", "tone": "good", "title": title18, "text": text40}
    healing |= {"name": long_name, "marker": "green", "seconds": 120, "total": 180}
    won = {"verdict": t("Победа", "Victory"), "tone": "good", "icon": "win", "state": -1}
    won |= {"dead": False, "stunned": False, "effect": t("Вас задели", "You are grazed")}
    won["act"] = t("Держитесь за плечо", "Clutch your shoulder")
    lost = won | {"verdict": t("Бой не окончен", "Fight not over"), "tone": "bad", "icon": "lose"}
    lost |= {"state": -3, "effect": line21, "act": text42}
    named = {"name": t("Враг: ", "vs ") + alias}
    boxes = {"a": [(1, True), (2, False), (1, False)], "b": [(1, False), (2, True), (1, False)]}
    board = {"round": 3, "max_rounds": 60, "attacker": "a", "balance": 2, "carry": 1}
    board |= {"boxes": boxes, "tactics": {"a": "crab", "b": "cat"}, "winner": None}
    board |= {"dice": {"a": [1, 0, -1, -1], "b": [-1, -1, 0, 1]}, "totals": {"a": 4, "b": 1}}
    board |= {"terms": {"a": [3, 2, 0], "b": [2, 0, 0]}, "effect": "outplayed", "amount": 2}
    boxes = [(1, True), (2, False), (3, True), (4, False), (5, False), (1, False)]
    full = board | {"round": 60, "attacker": "b", "balance": -4, "carry": -2, "winner": "b"}
    full |= {"boxes": {"a": boxes, "b": boxes}, "tactics": {"a": "wolf", "b": "cat"}}
    full |= {"terms": {"a": [-4, 0, 0], "b": [12, -2, 4]}, "totals": {"a": -5, "b": 13}}
    pair = [(None, t("Потратить перевес", "Spend the balance")), (None, t("Сберечь", "Keep"))]
    played = {"board": board, "side": "a", "name": name, "seconds": 15}
    longest = played | {"board": full, "name": alias}
    choice = played | {"title": t("Тактика", "Tactic"), "selected": 1}
    choice["options"] = ["crab", "wolf", "cat", "concede"]
    facts = [
        (t("Сила", "Strength"), "4"),
        (t("Состояние", "State"), t("Средняя рана", "Medium wound")),
    ]
    facts += [
        (t("Противник", "Opponent"), long_name),
        (rows[3][1], "×3"),
        (t("Бои", "Fights"), "12"),
    ]
    throws = [("d6", (5,)), ("d10", (10,)), ("d12", (12,)), ("d20", (20,)), ("d100", (100,))]
    throws += [("4dF", (1, 1, 0, -1)), ("d20", ())]

    return [
        ("home", home_keys, home),
        ("home", home_keys, home | {"state": -1, "timers": timers[:1], "marker": "green"}),
        ("home", long_keys, crowded | {"charge": 3}),
        ("home", home_keys, home | {"name": solid_name, "dead": True, "state": -4}),
        ("home", home_keys, home | {"stunned": True, "state": -2, "note": line21}),
        ("home", home_keys, home | {"strength": 4}),
        ("pattern", keys, {"question": line21}),
        ("menu", keys, menu),
        (
            "menu",
            long_keys,
            menu | {"title": long_name, "selected": 3, "seconds": 2, "hint": line21},
        ),
        ("menu", keys, menu | {"rows": [(None, label, None) for _, label in pair], "selected": 1}),
        ("nearby", keys, nearby),
        ("nearby", long_keys, nearby | {"selected": 1}),
        ("nearby", (None, None, True), nearby | {"rows": []}),
        ("alert", (t("Ответить", "Answer"), t("Бежать", "Flee"), False), alert),
        ("alert", long_keys, challenge),
        ("notice", only_ok, notice),
        ("notice", (None, home_keys[1], True), aim),
        ("notice", long_keys, healing),
        ("notice", no_keys, notice | {"icon": "off_game", "seconds": 45, "total": 60}),
        ("result", only_ok, won),
        ("result", long_keys, lost),
        ("result", only_ok, won | named),
        ("result", only_ok, won | named | {"hint": t("Вы: кираса", "You: cuirass")}),
        ("result", long_keys, lost | {"name": name, "hint": title18}),
        ("duel_choice", (*keys[:2], False), choice),
        ("duel_choice", long_keys, choice | longest | {"options": ["keep", "spend"]}),
        ("duel_choice", no_keys, choice | {"options": [], "title": title18, "seconds": None}),
        ("duel_round", only_ok, played),
        ("duel_round", long_keys, longest),
        ("sheet", (keys[0], None, True), {"name": name, "rows": facts, "first": 0}),
        ("sheet", long_keys, {"name": solid_name, "rows": facts, "first": 2}),
        *[
            ("dice", keys, {"kind": kind, "values": values, "total": sum(values)})
            for kind, values in throws
        ],
    ]
