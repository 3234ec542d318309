"""The screens of the further rule systems."""

CELLS = [row + column for row in "abcde" for column in "123456"]


def gallery(language):
    def t(russian, english):
        return russian if language == "ru" else english

    keys = (t("Дальше", "Next"), t("Выбрать", "Choose"), False)
    lines = [t("Удар 19, Уклонение 1", "Blow 19, Dodge 1"), t("Тяжёлая травма", "Heavy injury")]
    page = {"title": t("Вас бьют: Голова", "Their blow: Head"), "lines": lines * 2, "seconds": 17}
    table = {"title": t("Раунд 2, бросок 1", "Round 2, throw 1"), "dice": [6, 6, 3, 5, 2]}
    table |= {"note": t("7:10  У них 1 4 4 4 2", "7:10  Theirs 1 4 4 4 2"), "kept": [0, 1]}
    table |= {"actions": [t("Бросить", "Throw"), t("Хватит", "Stop")], "seconds": 25}
    notes = [t("Пары 2:1", "Pairs 2:1"), t("Апперкот", "Uppercut"), t("Хук", "Hook")]
    board = {"title": t("Попытка 7/20", "Try 7 of 20"), "notes": [*notes, t("Хватит", "Stop")]}
    board |= {"left": CELLS[3:-1], "turned": [("b2", 3), ("d5", 12)], "seconds": 25}
    alert = {"title": t("Дуэль!", "A duel!"), "name": t("Арамис", "Aramis"), "marker": "red"}
    alert |= {"seconds": 28, "total": 30, "hint": t("Назад: найти замену", "Back: a champion")}
    body = {"title": page["title"], "injuries": {"head": "heavy", "arm": "light", "leg": "medium"}}
    body |= {"zone": "head", "seconds": 17}
    captions = [t("Неточно", "Wide"), t("Уклонение", "Dodge")]
    told = [lines[1], t("Прошло две трети силы", "Two thirds get in")]
    told.append(t("Бьющий ушиб руку", "The striker is hurt"))
    zones = t("Голова Корпус Рука Нога", "Head Body Arm Leg").split()
    aim = {"rows": [(None, zone, None) for zone in zones], "selected": 1, "zone": "body"}
    deck = ["attack:1", "defence:13", "trick:2", "trick:3", "attack:2"]
    labels = t("Атака 1,Защита 13,Уловка 2", "Attack 1,Defence 13,Trick 2").split(",")
    hand = {"title": t("Ваша карта", "Play a card"), "options": deck, "selected": 1, "seconds": 20}
    rows = [(None, label, None) for label in labels * 2][:5]
    taken = [("star", label, "1/2") for _, label, _ in rows]
    up = {"title": t("Карты открыты", "Cards up"), "side": "a"}
    score = t("Ваша сильнее · Счёт 1:0", "Yours wins · Score 1:0")
    swap = [t("Отдали: Атака 1", "Lost: Attack 1"), t("Получили: Защита 13", "Gained: Defence 13")]
    drawn = [t("Удар отбит", "Parried"), t("Раны: вы 1, соперник 0", "Wounds: you 1, they 0")]
    tables = (
        ([*labels[::2], score], {"played": {"a": deck[0], "b": deck[2]}, "winner": "a"}),
        (["4", "999", score], {"played": {"a": 4, "b": 999}, "winner": "b"}),
        ([""], {"cards": deck}),
        (swap, {"lost": deck[0], "gained": deck[1]}),
        (drawn, {"card": "parried"}),
    )
    go_on = (None, keys[0], False)
    return [
        ("body", go_on, body | {"dice": [19, 20], "lines": captions + told}),
        ("body", keys, body | aim | {"hint": t("Удар 1 из 6", "Blow 1 of 6")}),
        ("body", go_on, body | {"zone": None, "lines": told}),
        ("card_row", keys, hand | {"rows": rows, "hint": t("Счёт 0:0", "Score 0:0")}),
        ("card_row", keys, hand | {"rows": taken}),
        *[("cards_up", go_on, up | {"lines": words, "facts": facts}) for words, facts in tables],
        ("page", (None, keys[0], False), page),
        ("dice_table", keys, table | {"cursor": 2}),
        ("dice_table", keys, table | {"cursor": 5}),
        ("memo_board", keys, board | {"chosen": CELLS[12:18]}),
        ("memo_board", keys, board | {"chosen": ["stop"]}),
        ("alert", (*keys[:2], True), alert),
    ]
