"""The medic and the patient."""

from tests.touche.ui.slots import ALIAS, HEALTHY


def scenes(slots):
    waiting = {"icon": "wait", "tone": "warn", "name": ALIAS, "seconds": 1800, "total": 1800}
    waiting |= {"title": slots.say("stay.treating"), "text": slots.say("stay.patient")}
    yield "notice", (None, None, True), waiting
    findings = {"name": ALIAS, "rows": [(slots.say("treat.needless"), "")], "first": 0}
    yield "sheet", slots.buttons("button.more", "button.done"), findings | {"seconds": 300}
    result = HEALTHY | {"verdict": slots.say("end.examined"), "tone": "plain", "icon": "heal"}
    result |= {"name": slots.say("treat.patient", ALIAS[:13]), "effect": slots.say("treat.unspent")}
    yield "result", slots.buttons(None, "button.ok"), result | {"act": slots.say("act.examined.a")}
