"""Joins the radio to the arena: it advertises, scans, connects, carries bytes and disconnects."""

from __future__ import annotations

from touche.badge.scanner import ANY_DBM, Scanner
from touche.hardware.radio import (
    ACCEPTED,
    CLOSED,
    CONNECT_FAILED,
    CONNECTED,
    MOST_CONNECTIONS,
    NOTIFIED,
)
from touche.link.advert import Advert, looks_like_badge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from touche.badge.scanner import Neighbour
    from touche.fight.arena import Arena
    from touche.fight.peer import Peer
    from touche.hardware.radio import Radio

_LAST_WORDS_MS = 200  # what is already sent may tell the other end why we disconnect
_FORGET_MS = 4000  # in case the stack never reports the disconnection
_RENEW_ADVERT_MS = 5000  # an advert can end with no event
_RETRY_ADVERT_MS = 250
_ADVERT_TRIES = 4  # before the stack is restarted
_ADVERT_TRIES_AFTER_RESTART = 60  # if that has not helped, the badge can still attack meanwhile
_GREETING_MS = 700
_SCAN_MS = 1000
_CONNECT_MS = 1200
_CONNECT_OVERDUE_MS = 3000  # the stack may never report the failure
_FIRST_PAUSE_MS = 1000
_LONGEST_PAUSE_MS = 45_000


class Link:
    def __init__(self, peer: Peer, advert: Advert | None) -> None:
        self.peer = peer
        self.advert = advert  # the other badge's, if we made the connection
        self.age_ms = 0
        self.closing_ms = 0

    def number(self) -> int:
        """0 until a badge that has connected to us says who it is."""
        return self.advert.number if self.advert else self.peer.number


class Backoff:
    """With unsettled business a badge looks for the other one for a second, ever more rarely."""

    def __init__(self, random: Callable[[int], bytes]) -> None:
        self._random = random
        self.reset()

    def reset(self) -> None:
        self._pause_ms = self._look_ms = 0
        self._wait_ms: int | None = None

    def hurry(self) -> None:
        self._pause_ms, self._wait_ms = 0, min(self._wait_ms or 0, _FIRST_PAUSE_MS) or None

    def found(self) -> None:
        self._look_ms = 0

    def is_looking(self, elapsed_ms: int) -> bool:
        if self._look_ms > 0:
            self._look_ms -= elapsed_ms
            return True
        if self._wait_ms is None:
            self._pause_ms = min(2 * self._pause_ms or _FIRST_PAUSE_MS, _LONGEST_PAUSE_MS)
            # With jitter, so that two badges which seek each other do not keep connecting at once.
            self._wait_ms = self._pause_ms * (128 + self._random(1)[0] // 2) // 256
        self._wait_ms -= elapsed_ms
        if self._wait_ms <= 0:
            self._look_ms, self._wait_ms = _SCAN_MS, None
        return False


class Network:
    def __init__(self, radio: Radio, arena: Arena) -> None:
        self.radio = radio
        self.links: dict[int, Link] = {}  # by connection
        self._arena = arena
        self._store = arena.store
        self.scanner = self._new_scanner()
        self._backoff = Backoff(arena.random)
        self._is_searching = False
        self._sought: list[int] = []
        self._sought_at = -1  # the journal's revision
        self._connecting: Neighbour | None = None
        self._connecting_ms = 0
        self._early_hellos: dict[int, bytes] = {}  # by connection, until its connect event
        self._incompatible = 0
        self._advert = b""
        self._announced: object = None  # what that advert was made of
        self._advert_ms = 0  # until it is renewed, or tried again
        self._advert_tries = _ADVERT_TRIES

    def tick(self, elapsed_ms: int) -> bool:
        """Also while the badge dozes. True if the network needs a turn."""
        self._advert_ms = max(0, self._advert_ms - elapsed_ms)
        return bool(self.radio.events or (self.radio.advertising and not self._advert_ms))

    def is_idle(self) -> bool:
        is_as_wanted = self.radio.advertising == (None if self._is_silent() else self._advert)
        return is_as_wanted and not (self.links or self._is_searching)

    def is_incompatible(self, number: int) -> bool:
        """True, once, after that badge has shown a protocol that this one does not speak."""
        found, self._incompatible = self._incompatible == number, 0
        return found

    def receive(self, elapsed_ms: int, player_is_busy: bool) -> None:
        arena, events = self._arena, self.radio.events
        arena.work(player_is_busy)
        for link in self.links.values():
            link.age_ms += elapsed_ms
            link.peer.tick(elapsed_ms, arena.patience_with(link.peer))
        for _ in range(len(events)):
            self._on_event(*events.pop(0))
            self.flush()
            arena.work(player_is_busy)

    def transmit(self, elapsed_ms: int, watching: bool, target: int) -> None:
        """A screen may be `watching` who is near, or want a link to the badge `target`."""
        self.flush()
        for connection, link in list(self.links.items()):
            if link.peer.close_reason:
                self._close(connection, link, elapsed_ms)
        revision = self._store.journal.revision
        if self.links or self._arena.current or self._sought_at != revision:
            self._sought_at, self._sought = revision, self._arena.sought()
        if self._is_silent():
            self.radio.stop_advertising()
            self._advert_ms = 0
            self._stop_searching()
            return
        self._advertise()
        if watching or self._sought or (target and target not in self._arena.peers):
            self._search(elapsed_ms, watching, target)
        else:
            self._stop_searching()
            if not self.links:
                self._backoff.reset()

    def close_all(self) -> None:
        self.radio.events.clear()
        self._stop_searching()
        for connection in list(self.links):
            self.radio.disconnect(connection)
            self._forget(connection)

    def _is_silent(self) -> bool:
        """The stack stays on in off-game mode: a heap that has grown leaves it no room to start."""
        return self._store.off_game_in() == 0 and not self._arena.current

    # Links.

    def _on_event(self, kind: int, connection: int, detail: bytes) -> None:
        if kind == CONNECTED:
            hello = self._early_hellos.get(connection)
            self._forget(connection)
            wanted, self._connecting = self._connecting, None
            if wanted and wanted.address == detail:
                self.links[connection] = Link(self._arena.connected(True), wanted.advert)
                self.radio.exchange_mtu(connection)
                if hello:
                    self._arena.receive(self.links[connection].peer, hello)
            else:
                self.radio.disconnect(connection)  # it answered after we had given up
        elif kind == CONNECT_FAILED:
            self._forget(connection)
            self._connecting = None
        elif kind == CLOSED:
            self._forget(connection)
        elif kind == NOTIFIED and connection not in self.links:
            self._early_hellos[connection] = detail  # a peripheral says no more until it hears us
        else:
            if connection not in self.links:  # a central's data may come before its connect event
                self.links[connection] = Link(self._arena.connected(False), None)
                self._stop_connecting()  # it may be whom we want: see `_connect`
            if kind != ACCEPTED:
                self._arena.receive(self.links[connection].peer, detail)

    def flush(self) -> None:
        for connection, link in self.links.items():
            session, handle = link.peer.session, link.advert.handle if link.advert else None
            while session.outgoing and (
                sent := self.radio.send(connection, handle, session.outgoing)
            ):
                session.taken(sent)

    def _close(self, connection: int, link: Link, elapsed_ms: int) -> None:
        if link.closing_ms <= _LAST_WORDS_MS < link.closing_ms + elapsed_ms:
            self.radio.disconnect(connection)
        link.closing_ms += elapsed_ms
        if link.closing_ms > _FORGET_MS:
            self._forget(connection)

    def _forget(self, connection: int) -> None:
        self._early_hellos.pop(connection, None)
        if link := self.links.pop(connection, None):
            if link.peer.close_reason == "version":
                self._incompatible = link.number()
            self._arena.disconnected(link.peer)
            self._sought_at = -1

    # Advertising.

    def _advertise(self) -> None:
        store, fight = self._store, self._arena.current
        ask = fight and fight.ask()
        joinable, marker = ask.joinable if ask else "", store.state["marker"]
        alias, phase = store.identity["alias"], "" if fight else store.phase()
        announced = (store.number, alias, marker, self.radio.handle, joinable, phase)
        if announced != self._announced:
            self._advert = Advert(*announced).pack(store.identity["keys"]["game"])
            self._announced = announced
        is_outdated = self.radio.advertising not in (None, self._advert)
        if (is_outdated or not self._advert_ms) and len(self.links) < MOST_CONNECTIONS:
            self._start_advert()

    def _start_advert(self) -> None:
        if self.radio.advertise(self._advert):
            self._advert_ms, self._advert_tries = _RENEW_ADVERT_MS, _ADVERT_TRIES
            return
        self._advert_ms, self._advert_tries = _RETRY_ADVERT_MS, self._advert_tries - 1
        if self._advert_tries <= 0 and not (self.links or self._connecting):
            self._advert_tries = _ADVERT_TRIES_AFTER_RESTART
            self.radio.restart()

    # Scanning and connecting.

    def _new_scanner(self) -> Scanner:
        return Scanner(self._store.number, self._store.identity["keys"]["game"])

    def _search(self, elapsed_ms: int, watching: bool, target: int) -> None:
        radio, scanner, self._is_searching = self.radio, self.scanner, True
        scanner.tick(elapsed_ms)
        for _ in range(len(radio.reports)):
            address, dbm, payload = radio.reports.pop(0)
            scanner.hear(address, dbm, payload, self._sought + [target])
        if self._connecting:
            self._connecting_ms += elapsed_ms
            is_wanted = target in (0, self._connecting.advert.number)
            if self._connecting_ms > _CONNECT_OVERDUE_MS or not is_wanted:
                self._stop_connecting()
            return
        linked = [link.number() for link in self.links.values()]
        wanted = [number for number in self._wanted(elapsed_ms, target) if number not in linked]
        radio.weakest_dbm = ANY_DBM if wanted else scanner.weakest_dbm
        if any(map(self._connect, wanted)):
            return
        if not (wanted or watching):
            radio.stop_scan()
        elif not radio.scanning:
            radio.scan(_SCAN_MS, looks_like_badge)

    def _wanted(self, elapsed_ms: int, target: int) -> list[int]:
        """The badges to look for and connect to just now."""
        if target:
            return [target]
        if self._sought and self._arena.current:
            self._backoff.hurry()
        return self._sought if self._sought and self._backoff.is_looking(elapsed_ms) else []

    def _connect(self, number: int) -> bool:
        neighbour, links = self.scanner.get(number), self.links.values()
        # Whoever has just connected to us may be that badge. Two links would cut each other off.
        is_greeting = any(not link.number() and link.age_ms < _GREETING_MS for link in links)
        if neighbour is None or is_greeting or len(links) >= MOST_CONNECTIONS:
            return False
        if self.radio.connect(neighbour.address, _CONNECT_MS):
            self._connecting, self._connecting_ms = neighbour, 0
            self._backoff.found()
        return self._connecting is not None

    def _stop_connecting(self) -> None:
        if self._connecting:
            self.radio.cancel_connect()
        self._connecting = None

    def _stop_searching(self) -> None:
        if self._is_searching:
            self.radio.stop_scan()
            self._stop_connecting()
            self._is_searching, self.scanner = False, self._new_scanner()
