"""The home screen with a game's own prompt."""


def gallery(language):
    def t(russian, english):
        return russian if language == "ru" else english

    home = {"name": t("Арамис", "Aramis"), "number": 7, "marker": "red", "badges": []}
    home |= {"state": -3, "dead": False, "stunned": False, "strength": None}
    home |= {"own": (t("Тяжран", "Badly hurt"), 0, 2), "timers": [("dying", t("30 мин", "30 min"))]}
    short = {"prompt": t("Лежите. Можно шептать", "Lie down. You may whisper")}
    long = t(
        "Лежите и не двигайтесь. Можно шептать, но нельзя звать людей",
        "Lie down and do not move. You may whisper, but not call out",
    )
    buttons = (t("Меню", "Menu"), None, False)
    return [
        ("prompt", buttons, home | short | {"note": t("яд 29 мин", "poison 29 min")}),
        ("prompt", buttons, home | {"prompt": long, "note": None}),
    ]
