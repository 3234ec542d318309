"""The badges of a master, of a witness and of a monster, and what a player sees of them."""

from random import Random

from touche_tools.sim.duellist import fight_duel
from touche_tools.sim.master import CODE
from touche_tools.sim.tour.stroll import CAPTAIN, COUNT, DOCTOR, LADY, Stroll


def master(stroll: Stroll) -> None:
    count, captain = stroll.enter(COUNT, CAPTAIN)
    count.attack(captain)
    captain.answer("option.stand")
    master = stroll.master()
    stroll.shoot("locked", master)
    master.press("ok")
    master.type_code(CODE[:3])
    stroll.shoot("code", master)
    master.type_code(CODE[3:])
    stroll.shoot("master", master)
    master.read(captain)
    stroll.shoot("read", master)
    master.press("ok")
    master.pause()
    stroll.shoot("order", master)
    master.choose("do.heal")
    stroll.shoot("heal-by", master)
    master.press("ok")
    master.wait_for("button.order")
    stroll.shoot("obeyed", master)
    stroll.shoot("ordered", captain)
    master.press("ok")
    master.pause()
    master.choose("do.fights")
    stroll.shoot("fights", master)
    master.choose(count.role.alias)
    stroll.shoot("ruling", master)
    master.go_home()
    master.pause(2000)  # for its visit: a press as short as ours can fall within a flash write
    master.from_menu()
    stroll.shoot("masters-menu", master, "menu.phase")
    master.choose("menu.phase")
    stroll.shoot("phases", master)
    master.choose("phase.truce")
    master.press("ok")
    stroll.shoot("truce", count, "phase.truce")


def witness(stroll: Stroll) -> None:
    count, captain, lady = stroll.enter(COUNT, CAPTAIN, LADY)
    lady.from_menu("menu.witness")
    lady.pick(count)
    stroll.shoot("witness", lady, "witness.waiting")
    count.wake()
    stroll.shoot("witnessed", count, "home.witness")
    count.from_menu("start.tactic")
    count.pick(captain)
    captain.wait_for("button.accept")
    captain.press("ok")
    stroll.shoot("witness-at-duel", lady, "witness.duel")
    lady.press("ok")
    stroll.shoot("stopping", lady, "witness.stopping")
    lady.pause(2000)
    fight_duel([count, captain], Random(1))
    stroll.shoot("lawful", captain)


def monsters(stroll: Stroll) -> None:
    for monster in stroll.game_file["monsters"].values():
        monster["wearers"] = [stroll.game_file["characters"][DOCTOR]["name"]]
    (wearer,) = stroll.enter(DOCTOR)
    wearer.from_menu("menu.monsters")
    stroll.shoot("monsters", wearer)
    wearer.press("ok")
    stroll.shoot("become-it", wearer, "monsters.take")
    wearer.press("next")
    stroll.shoot("monster", wearer, "state.0")
    wearer.press("next")
    wearer.choose("menu.unmask")
    stroll.shoot("be-yourself", wearer, "monsters.leave")
