"""Everything that can happen in an honest game, at random."""

from contextlib import suppress
from dataclasses import replace

from touche.orders.monsters import leave_monster, take_monster
from touche.rules import systems
from touche_tools.errors import UserError

_ORDERS = [("heal", 1), ("wound", 1), ("wound", 4), ("kill", None), ("refill", None)]
_ORDERS += [("strength", 2)] + [("revive", 0)] * 4
_STARTED_ALONE = [name for name in systems.NAMES if name not in ("join", "champion")]


def attack(field, random):
    reply = random.choice(["stand", "stand", "flee", "cuirass", "smoke", None])
    field.attack(*_pair(field, random), reply, finish=random.random() > 0.15)


def duel(field, random):
    most_answers = random.choice((2, 60, 60))
    field.duel(*_pair(field, random), random.choice(_STARTED_ALONE), random, most_answers)


def wait(field, random):
    field.wait(random.choice((20, 200, 700, 1900)))


def switch_off_for_a_while(field, random):
    seat = random.choice(field.seats)
    field.switched_off = [seat]
    field.wait(random.randrange(120))
    field.switched_off = []
    seat.restart()


def choose_to_stun(field, random):
    store = random.choice(field.seats).store
    draft = store.draft()
    draft.condition["values"]["stuns"] = random.random() < 0.5
    store.note({"condition": draft.condition})


def order_in_the_field(field, random):
    field.order(random.randrange(3), *random.choice(_ORDERS))


def order_at_the_console(field, random):
    field.ledger.characters.order(_anyone(field, random), *random.choice(_ORDERS), by="Boris")


def sync(field, random):
    field.sync(random.choice([*field.seats, field.master]))


def rule(field, random):
    field.sync()
    if known := field.ledger.fights.listed():
        fight = random.choice(known).id
        if random.random() < 0.5:
            field.ledger.rulings.void(fight, by="Boris")
        else:
            field.ledger.rulings.with_wounds(fight, 1, 2, "a", by="Boris")


def fight_on_paper(field, random):
    a, b = (seat.store.identity["number"] for seat in random.sample(field.seats, 2))
    field.ledger.rulings.paper_fight(a, b, 0, 1, "a", by="Boris")


def decree(field, random):
    field.ledger.broadcasts.new_day("Boris")
    phase = random.choice(("practice", "paused", "truce"))
    field.ledger.broadcasts.set_phase(phase, "Boris")
    field.sync(*random.sample(field.seats, 2))
    attack(field, random)
    field.ledger.broadcasts.set_phase("running", "Boris", field.now + random.choice((0, 100)))
    field.sync()
    field.wait(120)


def import_again(field, random):
    index = random.randrange(len(field.game.cast))
    role = field.game.cast[index]
    role = replace(role, sheet=role.sheet | {"strength": random.randint(2, 5)})
    field.game.cast[index] = field.ledger.roles[role.number] = role
    field.ledger.publisher.publish_sheets("Boris")


def change_the_rules(field, random):
    book = field.game.rulebook
    book["edition"] = [book["edition"][0] + 1, random.randbytes(4)]
    book["common"] = book["common"] | {"light_minutes": random.choice((2, 20)), "dying_minutes": 9}
    field.ledger.publisher.publish_rules("Boris")


def take_the_next_monster(field, random):
    store = field.seats[2].store
    if "shelved" in store.state["condition"] and random.random() < 0.5:
        leave_monster(store)
    elif store.has_monsters:
        take_monster(store, "Troll")


def replace_a_badge(field, random):
    old = field.replace(random.randrange(3))
    if random.random() < 0.7:
        field.sync(old)


def be_reborn(field, random):
    field.ledger.characters.new_character(_anyone(field, random), 4, by="Boris", alive=True)


def _pair(field, random):
    pair = random.sample(range(3), 2)
    for index in pair:
        if field.seats[index].state <= -3 and random.random() < 0.8:
            field.order(index, "revive", -1)
    return pair


def _anyone(field, random):
    return random.choice(field.seats).store.identity["number"]


COMMON = (attack, attack, duel, duel, wait, order_in_the_field, sync)
RARE = (
    *(switch_off_for_a_while, choose_to_stun, order_at_the_console, rule, rule, fight_on_paper),
    *(decree, import_again, change_the_rules, take_the_next_monster, replace_a_badge, be_reborn),
)


def happenings(field, random):
    """Yields after each."""
    acts = [*COMMON * 8, *RARE * 2]
    random.shuffle(acts)
    for act in acts:
        with suppress(UserError):  # such as an order for a badge that is about to be reborn
            act(field, random)
        yield act.__name__
