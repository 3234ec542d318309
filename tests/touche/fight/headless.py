"""A badge's main.py with no screen: the real radio, link and journal, and a scripted player."""

import json
import os
import time

from touche.hardware.early import prepare

prepare()

# ruff: noqa: E402
from touche.badge.network import Network
from touche.fight.admission import Plan
from touche.fight.arena import Arena
from touche.hardware.radio import Radio
from touche.link.messages import Testimony
from touche.rules import systems
from touche.store.character import CharacterStore

systems.NAMES += ("race", "judged")
with open("/job.json") as file:
    job = json.load(file)
store = CharacterStore("/data")
arena = Arena(store, os.urandom)
network = Network(Radio(), arena)
target = 0 if store.fights.all() else job.get("call", 0)
thought_ms = 0


def open_business(peer):
    if "testimony" in job:
        fight_id, topic, answer, tag_a, tag_b = job["testimony"]
        statement = [topic, answer, bytes.fromhex(tag_a), bytes.fromhex(tag_b)]
        peer.send(Testimony(bytes.fromhex(fight_id), statement))
    else:
        arena.offer(Plan(job["system"]), peer, "", "red", job.get("official"))


while True:
    time.sleep_ms(20)
    network.tick(20)
    network.receive(20, False)
    if target in arena.peers:
        open_business(arena.peers[target])
        target = 0
    unfinished = [record for record in store.fights.all() if record["status"] == "playing"]
    if unfinished and not (arena.current or arena.has_work()):
        arena.resume(unfinished[0]["id"])
    fight = arena.current
    ask = fight and fight.ask()
    thought_ms = thought_ms + 20 if ask and ask.party == fight.side else 0
    if thought_ms > job.get("think_ms", 100):
        listed = job["answers"].get(ask.name, [])
        legal = [answer for answer in listed if ask.allows(answer)]
        print("answered", ask.name, "having seen", sorted(fight.exchange.shown))
        arena.answer(ask, legal[0] if legal else None)
        thought_ms = 0
    network.transmit(20, False, target)
