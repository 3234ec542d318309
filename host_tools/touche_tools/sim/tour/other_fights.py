"""The further rule systems, each fought to its end."""

from touche_tools.sim.duellist import begin_fight
from touche_tools.sim.player import Player
from touche_tools.sim.tour.stroll import CAPTAIN, COUNT, DOCTOR, LADY, Stroll


def fists(stroll: Stroll) -> None:
    count, captain = _brawlers(stroll, "option.unarmed", "option.unarmed")
    stroll.read_to("zone", count, "ask.zone")
    count.choose("option.body")
    stroll.read_to("guard", captain, "ask.guard")
    captain.choose("option.block")
    stroll.shoot("blow", captain, "button.go_on")
    stroll.play_out("fists", [count, captain])
    captain.go_home()
    stroll.shoot("ribbon", captain)


def weapons(stroll: Stroll) -> None:
    count, captain = _brawlers(stroll, "option.knife", "option.stool")
    count.reply("ask.zone", "option.head")
    captain.reply("ask.guard", "option.dodge")
    stroll.read_to("boost", count, "ask.boost")


def beating(stroll: Stroll) -> None:
    count, captain = _brawlers(stroll, "option.bottle", "option.unarmed")
    stroll.play_out("beating", [captain, count])
    (doctor,) = stroll.enter(DOCTOR)
    doctor.from_menu("start.treat")
    doctor.pick(captain)
    stroll.shoot("injuries", doctor, "go.treating")


def dice_duel(stroll: Stroll) -> None:
    count, captain, doctor = stroll.enter(COUNT, CAPTAIN, DOCTOR)
    for duellist in (count, captain):
        _start(duellist, doctor, "start.second")
        stroll.shoot("be-my-second", doctor, "button.accept")
        doctor.press("ok")
        stroll.shoot("second", duellist, "act.second.a")
    master = stroll.master()
    master.from_menu("menu.witness")
    master.pick(count)
    master.wait_for("witness.waiting")
    begin_fight(count, captain, "start.dice_duel")
    stroll.read_to("sabre", count, "ask.sabre")
    for player in (count, captain):
        player.reply("ask.sabre", "option.sabre")
    count.wait_for("lock.keep")
    for button in ("ok", "next", "ok"):
        count.press(button)
        count.pause()
    stroll.shoot("dice-duel", count)
    stroll.shoot("dice-waiting", captain)
    for player in (count, captain):
        player.reply("lock.keep", "lock.stop")
    stroll.shoot("dice-round", count, "button.go_on")
    for player in (captain, count, count, captain):
        player.reply("lock.keep", "lock.stop")
    stroll.shoot("masters-word", count, "wait.official.master")
    stroll.shoot("style", master, "ask.style")
    master.choose(count.role.alias)
    stroll.play_out("sabres", [count, captain])


def cards(stroll: Stroll) -> None:
    count, doctor = stroll.enter(COUNT, DOCTOR)
    _start(count, doctor, *stroll.game_file["systems"]["cards"]["presets"])
    stroll.shoot("assault", doctor, "button.answer")
    doctor.answer("option.stand")
    doctor.reply("ask.hand", "pick.done")
    count.reply("ask.hand", _card(count, "attack", 1), _card(count, "attack", 2))
    stroll.shoot("hand", count)
    rest = (_card(count, "attack", 3), _card(count, "defence", 1), _card(count, "trick", 2))
    count.reply("ask.hand", *rest, "pick.done")
    stroll.read_to("play-card", count, "ask.card")
    for mine, theirs in (("attack", "trick"), ("trick", "defence")):
        count.reply("ask.card", "option." + mine)
        doctor.reply("ask.card", "option." + theirs)
        stroll.shoot("cards-up", count, "button.go_on")
    count.press("ok")
    count.pause()
    stroll.shoot("their-hand", count)
    for ask, option in (("give", "defence"), ("take", "trick"), ("mercy", "finish")):
        stroll.read_to(ask, count, "ask." + ask)
        count.choose("option." + option)
    stroll.play_out("cards", [doctor])


def power_card(stroll: Stroll) -> None:
    count, captain = stroll.enter(COUNT, CAPTAIN)
    begin_fight(count, captain, "start.power_card")
    stroll.shoot("power-card", count, "button.go_on")


def wound_cards(stroll: Stroll) -> None:
    count, captain = stroll.enter(COUNT, CAPTAIN)
    (one_in_five,) = stroll.game_file["systems"]["wound_cards"]["presets"]
    for name, row in (("one-in-five", one_in_five), ("four-in-five", "start.wound_cards")):
        _start(count, captain, row)
        stroll.shoot(name, captain, "button.answer")
        captain.answer("option.stand")
        stroll.read_to("say-fight", count, "ask.strike")
        count.choose("option.fight")
        stroll.shoot(name + "-drawn", captain, "button.go_on")
        captain.reply("ask.strike", "option.stop")
        stroll.read_to(name + "-result", captain, "button.ok")


def memo(stroll: Stroll) -> None:
    stroll.game_file["systems"]["memo"] |= {"missed_to_concede": 1, "choice_seconds": 15}
    count, captain, lady = stroll.enter(COUNT, CAPTAIN, LADY)
    _start(count, captain, "start.memo")
    stroll.shoot("glove", captain, "hint.champion")
    captain.back()
    stroll.shoot("championed", count, "end.championed")
    for player in (count, captain):
        player.press("ok")
    captain.pick(lady)
    stroll.shoot("stand-in", lady, "challenge.champion")
    lady.press("ok")
    lady.wait_for("act.champion.b")
    count.pick(lady)
    lady.wait_for("challenge.memo")
    lady.press("ok")
    stroll.read_to("memo-deck", count, "ask.deck")
    count.choose("option.sword")
    stroll.shoot("memo-row", count)
    for button in ("ok", "next", "ok", "next", "next", "ok", "next", "next", "ok", "next"):
        count.pause(1000)
        count.press(button)
    count.pause(1000)
    stroll.shoot("memo", count)
    stroll.shoot("memo-score", count, count.phrase("show.memo.score").partition("|")[0])


def shot(stroll: Stroll) -> None:
    count, captain = stroll.enter(COUNT, CAPTAIN)
    _start(count, captain, "start.shot")
    stroll.shoot("shot", captain, "alert.shot")
    captain.press("ok")
    stroll.shoot("shot-answer", captain, "option.hit")
    stroll.play_out("shot", [captain, count])


def live(stroll: Stroll) -> None:
    players = count, captain = stroll.enter(COUNT, CAPTAIN)
    for player in players:
        player.from_menu("menu.settings", "setting.marker", "setting.marker")
    begin_fight(count, captain, "start.live")
    for player, verdict, wound in ((count, "won", "0"), (captain, "lost", "2")):
        stroll.read_to("live-verdict", player, "ask.verdict")
        player.choose("option.verdict." + verdict)
        stroll.read_to("live-wound", player, "ask.wound")
        player.choose(wound)
    stroll.play_out("live", players)


def skirmish(stroll: Stroll) -> None:
    stroll.game_file["characters"][COUNT] |= {"pistols": 16, "initiative": 5}
    count, captain = stroll.enter(COUNT, CAPTAIN)
    begin_fight(count, captain, "start.skirmish")
    stroll.read_to("range", count, "skirmish.ask.range")
    count.choose(count.phrase("skirmish.metres", 5))
    stroll.read_to("cover", count, "skirmish.ask.cover")
    count.choose("skirmish.do.none")
    captain.reply("skirmish.ask.cover", "skirmish.do.low")
    stroll.shoot("terms", count, "skirmish.terms")
    for player in (count, captain):
        player.reply("skirmish.ask.terms", "skirmish.do.accept")
    stroll.read_to("skirmish", count, "skirmish.ask.action")
    stroll.shoot("their-turn", captain)
    count.choose("skirmish.do.point_blank")
    stroll.read_to("sector", count, "skirmish.ask.sector")
    count.choose("skirmish.sector.2")
    stroll.shoot("report", captain, "button.go_on")
    captain.reply("skirmish.ask.action", "skirmish.do.burst")
    stroll.shoot("burst", captain, "button.go_on")
    stroll.play_out("skirmish", [count, captain])
    captain.from_menu("menu.sheet")
    for _ in range(20):
        if captain.sees("%"):
            break
        captain.press("next")
    stroll.shoot("gear", captain, "%")


def _start(player: Player, target: Player, row: str) -> None:
    player.from_menu("menu.fights", row)
    player.pick(target)


def _brawlers(stroll: Stroll, *held: str) -> list[Player]:
    players = count, captain = stroll.enter(COUNT, CAPTAIN)
    begin_fight(count, captain, "start.brawl")
    for player, weapon in zip(players, held, strict=True):
        stroll.read_to("weapon", player, "ask.weapon")
        player.choose(weapon)
    stroll.shoot("declared", count, "button.go_on")
    for player in players:
        stroll.read_to("confirm", player, "ask.confirm")
        player.choose("option.confirm")
    return players


def _card(player: Player, kind: str, level: int) -> str:
    return f"{player.phrase('option.' + kind)} {level}"
