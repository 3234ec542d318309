"""A game with its own states, items and contests, as its players and its master see it."""

from types import SimpleNamespace

from touche_tools.sim.player import Player
from touche_tools.sim.tour.own_game import with_own_rules, words
from touche_tools.sim.tour.stroll import CAPTAIN, COUNT, DOCTOR, Stroll


def _enter(stroll: Stroll, *places: int) -> tuple[SimpleNamespace, list[Player]]:
    stroll.game_file = with_own_rules(stroll.game_file, stroll.language)
    return words(stroll.language), stroll.enter(*places)


def _press(player: Player, button: str) -> None:
    player.press(button)
    player.pause()


def contests(stroll: Stroll) -> None:
    the, (count, captain) = _enter(stroll, COUNT, CAPTAIN)
    stroll.shoot("own-home", count, the.fit)
    count.from_menu()
    stroll.shoot("own-menu", count)
    count.choose(the.throw)
    count.pick(captain)
    stroll.shoot("own-challenge", captain, "button.accept")
    captain.press("ok")
    for _ in range(2):
        stroll.read_to("move", count, "ask.move")
        count.choose(the.rock)
        captain.reply("ask.move", the.scissors)
        stroll.shoot("round", captain, "button.go_on")
    stroll.shoot("changes", captain, "change.title")
    captain.go_home()
    stroll.shoot("poisoned", captain)
    captain.from_menu("menu.card")
    stroll.shoot("own-card", captain)
    _press(captain, "ok")
    stroll.shoot("own-code", captain)

    count.attack(captain)
    stroll.shoot("own-alert", captain, the.alert)
    captain.answer("option.stand")
    stroll.shoot("round-won", count, "button.go_on")
    stroll.read_to("fate", count, "ask.choose")
    count.choose(the.kill)
    stroll.shoot("fatal", count)
    _press(count, "ok")
    count.choose(the.fell)
    stroll.read_to("own-defeat", captain, "button.why")
    stroll.read_to("own-victory", count, "button.why")
    _press(count, "next")
    stroll.shoot("why", count)
    captain.go_home()
    stroll.shoot("prompt", captain)

    count.from_menu("start.search")
    count.pick(captain)
    stroll.shoot("search", count, "ask.take")
    stroll.shoot("searched", captain, "wait.search.b")
    count.choose(the.potion)
    stroll.shoot("robbed", captain, "end.searched.b")
    captain.from_menu("menu.history")
    stroll.shoot("own-history", captain, "end.searched.b")


def belongings(stroll: Stroll) -> None:
    the, (count, doctor) = _enter(stroll, COUNT, DOCTOR)
    count.from_menu("menu.sheet")
    stroll.shoot("own-sheet", count)
    count.from_menu("menu.mishap")
    stroll.shoot("mishaps", count)
    count.choose(the.poison)
    stroll.shoot("mishap-confirm", count)
    _press(count, "next")
    stroll.shoot("mishap-done", count)
    doctor.from_menu("start.treat")
    doctor.pick(count)
    stroll.shoot("own-examination", doctor, the.poison)
    _press(doctor, "ok")
    count.from_menu("menu.items")
    count.select(the.sword)
    stroll.shoot("belongings", count)
    count.choose(the.potion)
    stroll.shoot("item", count)
    count.choose("item.use")
    stroll.shoot("use-confirm", count)
    _press(count, "next")
    stroll.read_to("used", count, "button.ok")
    doctor.go_home()
    count.from_menu("menu.items", the.sword, "start.give")
    stroll.shoot("give-to", count, "go.give")
    count.pick(doctor)
    stroll.shoot("gift", doctor, "button.accept")
    doctor.press("ok")
    stroll.shoot("received", doctor, "end.given.b")


def own_orders(stroll: Stroll) -> None:
    the, (count, captain) = _enter(stroll, COUNT, CAPTAIN)
    master = stroll.master()
    master.read(count)
    stroll.shoot("own-read", master)
    _press(master, "ok")
    master.select("do.gain")
    stroll.shoot("own-orders", master)
    master.choose("do.counter")
    master.choose(the.qi)
    stroll.shoot("counter", master)
    master.back()
    master.back()
    master.choose("do.condition")
    master.choose(the.bound)
    stroll.shoot("bound", count, "order.title")
    master.wait_for("button.order")
    master.from_menu("menu.group")
    stroll.shoot("group", master)
    master.choose("do.wound")
    _press(master, "ok")
    stroll.shoot("group-text", master)
    master.choose("tell.blast")
    stroll.shoot("group-whom", master, "2/2")
    _press(master, "ok")
    stroll.shoot("group-confirm", master)
    _press(master, "next")
    stroll.shoot("group-done", master, "button.ok")
    stroll.shoot("blast", captain, "tell.blast")
