"""A badge at rest: locked, or asleep for the night."""


def scenes(slots):
    yield from slots.menu("menu.settings", [(slots.say("setting.key_lock"), slots.say("no"))])
    for title, text, buttons, name in (
        ("key_lock", "key_lock.text", slots.buttons(None, "button.hold"), None),
        ("key_lock", "key_lock.ajar", slots.buttons("button.unlock", None), None),
        (
            "night",
            "night.text",
            slots.buttons(None, "button.wake"),
            slots.plain("night.left", 23, 59),
        ),
    ):
        data = {"icon": "wait", "tone": "plain", "title": slots.say(title), "name": name}
        yield "notice", buttons, data | {"text": slots.say(text)}
