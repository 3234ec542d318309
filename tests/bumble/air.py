"""Relays rootcanal's link-layer packets on the world's clock.

That clock stands still while Bumble and rootcanal work, and their timers either follow it or are
not used. So the machine's load changes nothing, and a seed repeats a run.
"""

import asyncio
import logging

from tests.bumble.radio import BumbleRadio
from touche_tools.sim.ble.air import Air

SLOT_US = 15_000  # packets cross at these moments: every other one of the firmware's intervals
_SUPERVISION_TIMEOUT_US = 2_560_000
_CALM_ROUNDS = 3  # one of rootcanal's tasks may silently leave another for the next tick


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self, clock):
        self._clock = clock
        self.stirred = False
        super().__init__()

    def time(self):
        return self._clock.now_us / 1e6

    def call_soon(self, *arguments, **options):
        self.stirred = True
        return super().call_soon(*arguments, **options)

    def step(self):
        """True if it has left more to do."""
        self.stirred = False
        self.stop()
        self.run_forever()
        return self.stirred


class _Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


class BumbleAir(Air):
    def __init__(self, clock, random):
        super().__init__(clock, random)
        self.loop = _Loop(clock)
        self.loop.set_exception_handler(lambda _, what: self.complaints.append(repr(what)))
        self._listener = _Complaints()
        self.complaints = self._listener.lines  # Bumble's warnings, and errors in its tasks
        logging.getLogger("bumble").addHandler(self._listener)
        self.next_slot_us = 0
        clock.at(0, self._slot)

    def close(self):
        for radio in self.radios:
            radio.switch_off()
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.settle()
        self.loop.close()
        logging.getLogger("bumble").removeHandler(self._listener)

    def add_radio(self, name, address, on_irq):
        return BumbleRadio(self, name, address, on_irq)

    def start(self, coroutine):
        """Lets it get as far as it can with nothing from the air."""
        task = self.loop.create_task(coroutine)
        self.settle()
        return task

    def settle(self):
        """Runs hosts and controllers until none has anything more to say."""
        calm = 0
        while calm < _CALM_ROUNDS:
            calm = 0 if self.loop.step() else calm + 1
            for radio in self._active():
                radio.controller.tick()
                while radio.controller.to_host:
                    self.loop.call_soon(radio.to_host, radio.controller.to_host.popleft())
                    calm = 0

    def _active(self):
        return [radio for radio in self.radios if radio.active]

    def _slot(self):
        now_us, radios = self.clock.now_us, self._active()
        self.next_slot_us = now_us + SLOT_US
        self.clock.at(self.next_slot_us, self._slot)
        for sender in radios:
            advertises = sender.advert_is_due()
            for receiver in radios:
                if receiver is not sender and (rssi := self.carry(sender, receiver)):
                    self._pass_on(sender, receiver, rssi)
                    if advertises and sender.device.is_advertising:
                        self._advertise(sender, receiver, rssi)
        for radio in radios:
            for peer, heard_us in list(radio.heard_us.items()):
                if now_us - heard_us > _SUPERVISION_TIMEOUT_US:
                    radio.controller.time_out(radio.address, peer)
            radio.keep_time(now_us)
        self.settle()

    def _pass_on(self, sender, receiver, rssi):
        """Packets wait for a slot that is not lost, as a link layer sends them again."""
        if receiver.address in sender.heard_us and sender.address in receiver.heard_us:
            receiver.heard_us[sender.address] = self.clock.now_us
        for packet in sender.controller.to_air.pop(receiver.address, ()):
            receiver.controller.hear(packet, rssi)

    def _advertise(self, sender, receiver, rssi):
        calls = receiver.calling == sender.address
        if calls and (receiver.address in sender.heard_us or sender.address in receiver.heard_us):
            return  # the specification allows two devices one link; rootcanal would make another
        receiver.controller.hear(sender.controller.advert, rssi)
        # A call is answered within the advert's own event. If it were left to the next slot, two
        # calls could cross, and rootcanal never forgets one that went unanswered.
        for one, other in ((receiver, sender), (sender, receiver)) if calls else ():
            self.settle()
            self._pass_on(one, other, rssi)
