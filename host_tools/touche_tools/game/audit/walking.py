"""Begins each volume's walk, or takes it up where the last audit left it."""

from dataclasses import replace
from functools import partial

from touche.link.crypto import digest
from touche.rules.character import fresh_condition
from touche.rules.rulebook import health_of
from touche_tools.game.audit.cache import Memory
from touche_tools.game.audit.evidence import COPIED, REBORN, Entry, Evidence, Progress, Volume
from touche_tools.game.audit.walk import Setting, Walk


def walk_all(evidence: Evidence, memory: Memory, progress: Progress) -> dict[int, Walk]:
    healths = list({digest(each): each for each in map(health_of, evidence.rulebooks)}.values())
    walks: dict[int, Walk] = {}
    for done, volume in enumerate(evidence.volumes):
        progress("journals", done, len(evidence.volumes))
        parent = walks.get(volume.parent or 0) if volume.origin == REBORN else None
        assumptions = (volume.papers, healths, volume.begins, volume.rewritten)
        basis = digest(assumptions, parent and parent.count).hex()
        assumed, walk = memory.walks.pop(volume.volume, ("", Walk()))
        if assumed != basis or walk.count != volume.count:
            memory.has_changed = True
            entries = list(evidence.entries(volume.volume, walk.serial)) if assumed == basis else []
            if assumed != basis or walk.count + len(entries) != volume.count:  # a gap has filled
                entries = list(evidence.entries(volume.volume))
                walk = _begun(volume, parent)
            setting = Setting(volume.papers, healths, partial(_effects_up_to, evidence, volume))
            for entry in entries:
                walk.take(entry, setting)
        walks[volume.volume] = walk
        memory.walks[volume.volume] = (basis, walk)
    return walks


def _begun(volume: Volume, parent: Walk | None) -> Walk:
    walk = Walk(serial=volume.begins - 1, condition=fresh_condition())
    if volume.origin == COPIED:  # the laptop has written its first entry
        walk.condition, walk.is_adrift = None, True
    elif volume.origin == REBORN:
        walk.is_adrift = parent is None or parent.is_adrift or parent.serial != walk.serial
        if parent:
            walk.standing, walk.clock = replace(parent.standing), parent.clock
    walk.standing.hold(list(volume.papers), monsters_too=volume.origin == COPIED)
    return walk


def _effects_up_to(evidence: Evidence, volume: Volume, serial: int) -> list[Entry]:
    """The effects that its badge could look back on, as far as the laptop has them all."""
    effects: list[Entry] = []
    for entry in reversed([e for e in evidence.entries(volume.volume) if e.serial <= serial]):
        if entry.serial != serial:
            break
        serial -= 1
        if entry.changes.get("last_result") == entry.offset:
            effects.insert(0, entry)
    if serial != volume.begins - 1:
        return effects
    earlier = list(evidence.inherited(volume.volume))
    parent = next((each for each in evidence.volumes if each.volume == volume.parent), None)
    if parent and not earlier:
        earlier = _effects_up_to(evidence, parent, serial)
    return earlier + effects
