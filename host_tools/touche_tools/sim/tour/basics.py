"""What every game has: a badge's own pages, the touch fight, the duel and the medic."""

from random import Random

from touche_tools.sim.duellist import begin_duel, fight_duel
from touche_tools.sim.player import Player
from touche_tools.sim.tour.stroll import CAPTAIN, COUNT, DOCTOR, LADY, Stroll

_OUT_OF_RANGE = (500, 500)
_LOW_BATTERY_MV = 3500


def pages(stroll: Stroll) -> None:
    (lady,) = stroll.enter(LADY)
    stroll.shoot("home", lady, "button.menu")
    hold = "back" if "back" in lady.badge.board.buttons.pins else "next"
    lady.badge.hold(hold)
    stroll.shoot("strength", lady, "screen.strength")
    lady.badge.release(hold)
    lady.from_menu()
    stroll.shoot("menu", lady)
    lady.choose("menu.sheet")
    for page in range(3):
        stroll.shoot(f"sheet-{page + 1}", lady)
        _press(lady, "next")
    lady.from_menu("menu.dice")
    _press(lady, "next", "next", "next", "ok")
    stroll.shoot("dice", lady)
    lady.from_menu("menu.fights")
    stroll.shoot("other-fights", lady)
    lady.from_menu("menu.settings", "menu.selftest")
    stroll.shoot("self-test", lady)


def settings(stroll: Stroll) -> None:
    (lady,) = stroll.enter(LADY)
    lady.from_menu("menu.settings")
    for marker in ("red", "yellow", "green"):
        stroll.shoot("marker-" + marker, lady)
        _press(lady, "ok")
    lady.select("setting.off_game")
    stroll.shoot("settings", lady)
    _press(lady, "ok")
    stroll.shoot("leaving", lady)
    lady.pause(60_000)
    lady.wake()
    stroll.shoot("off-game", lady, "off_game.title")
    _press(lady, "ok")
    lady.badge.battery_mv = _LOW_BATTERY_MV
    stroll.shoot("battery", lady, "news.battery.text")


def touch(stroll: Stroll) -> None:
    count, captain, doctor, lady = stroll.enter(COUNT, CAPTAIN, DOCTOR, LADY)
    lady.from_menu("menu.aim")
    stroll.shoot("abilities", lady)
    lady.choose("option.strike")
    lady.pick(captain)
    stroll.shoot("ambush", lady, "aim.near")
    lady.press("ok")
    stroll.shoot("alert", captain, "button.flee")
    stroll.shoot("waiting", lady)
    captain.press("next")
    stroll.shoot("flight", captain, "end.fled.b")
    stroll.shoot("chase", lady, "end.fled.a")

    count.go_home()
    count.press("ok")
    count.wait_for("button.another")
    count.pause(1000)
    count.select(doctor.role.alias)
    stroll.shoot("nearby", count)
    count.press("ok")
    doctor.wait_for("button.answer")
    _press(doctor, "ok")
    stroll.shoot("answer", doctor)
    doctor.choose("option.dispute")
    stroll.shoot("disputed", doctor, "end.disputed")

    count.attack(captain)
    stroll.shoot("too-late", captain, "result.late")


def duel(stroll: Stroll) -> None:
    stroll.game_file["systems"]["tactic"]["max_rounds"] = 8
    count, lady = stroll.enter(COUNT, LADY)
    lady.from_menu("start.tactic")
    lady.pick(count)
    stroll.shoot("challenge", count, "button.accept")
    count.press("ok")
    stroll.shoot("tactic", count, "ask.tactic")
    count.choose("option.wolf")
    stroll.shoot("duel-waiting", count, "duel.waiting")
    home, lady.badge.position = lady.badge.position, _OUT_OF_RANGE
    stroll.shoot("no-signal", count, "pause.lost")
    stroll.shoot("unsettled", count, "news.unsettled.text")
    lady.pause(3000)
    lady.go_home()
    stroll.shoot("home-unsettled", lady)
    lady.badge.position = home
    count.from_menu("menu.resume")
    stroll.shoot("invited", lady, "news.invited")
    lady.press("ok")
    lady.wait_for("ask.tactic")

    def watch(player: Player, option: str | None) -> None:
        if option is None:
            stroll.shoot("round" if player is count else "round-opposite", player)
        elif option in ("option.keep", "option.spend"):
            stroll.shoot("balance", player)
        elif option in ("option.yield", "option.press"):
            stroll.shoot("parried", player)

    fight_duel([count, lady], Random(1), watch)
    stroll.shoot("duel-result", lady)


def deciding_hit(stroll: Stroll) -> None:
    stroll.game_file["systems"]["tactic"]["max_boxes"] = 0
    stroll.game_file["characters"][COUNT]["fight"] = 12
    count, captain = stroll.enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    count.choose("option.wolf")
    captain.choose("option.crab")
    count.reply("ask.tactic", "option.cat")
    stroll.shoot("balance", count, "ask.balance")
    count.choose("option.spend")
    captain.reply("ask.tactic", "option.wolf")
    stroll.shoot("deciding-hit", captain, "button.go_on")
    stroll.read_to("duel-lost", captain, "button.ok")


def wounds(stroll: Stroll) -> None:
    stroll.game_file["systems"]["treat"]["treatment_seconds"] = 10
    captain, doctor, lady = stroll.enter(CAPTAIN, DOCTOR, LADY)
    lady.attack(captain)
    captain.answer("option.stand")
    stroll.shoot("defeat", captain, "button.ok")
    stroll.shoot("victory", lady, "button.ok")
    lady.go_home()
    stroll.shoot("home-wounded", lady)

    doctor.from_menu("start.treat")
    doctor.pick(lady)
    stroll.shoot("examination", doctor, "go.treating")
    stroll.shoot("patient", lady)
    _press(doctor, "ok")
    doctor.select(next(iter(doctor.role.sheet["abilities"])))
    stroll.shoot("remedy", doctor)
    doctor.press("ok")
    stroll.shoot("treating", doctor, "stay.treating.text")
    stroll.shoot("treated", lady, "end.treated")

    lady.from_menu("start.finish")
    lady.pick(doctor)
    stroll.shoot("refusal", lady, "refused")
    lady.attack(doctor)
    doctor.answer("option.stand")
    doctor.wait_for("button.ok")
    doctor.go_home()
    stroll.shoot("home-helpless", doctor)
    doctor.from_menu("menu.card")
    stroll.shoot("state-card", doctor)
    _press(doctor, "ok")
    stroll.shoot("qr", doctor)
    lady.from_menu("start.finish")
    lady.pick(doctor)
    stroll.shoot("being-finished", doctor, "stay.lying")
    stroll.shoot("killed", doctor, "end.finished.lost")
    lady.from_menu("menu.history")
    stroll.shoot("history", lady)
    _press(lady, "ok")
    stroll.shoot("past-fight", lady)


def _press(player: Player, *buttons: str) -> None:
    for button in buttons:
        player.press(button)
        player.pause()
