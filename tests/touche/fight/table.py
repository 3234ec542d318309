"""The benchmark's badges on a wire, in the example game and with their journals to read."""

from touche_tools.bench import made_up_badges
from touche_tools.bench.made_up_badges import ROOT, Wire, joined
from touche_tools.bench.scenes import game_with
from touche_tools.game.badge_journal import stored_records, stored_results

__all__ = ["ROOT", "Seat", "Wire", "joined"]


class Seat(made_up_badges.Seat):
    def __init__(self, folder, index, game=None, seed=0, **data_options):
        super().__init__(folder, index, game or game_with(), seed, **data_options)

    def resume(self):
        for record in self.store.fights.all():
            self.arena.resume(record["id"])
        self.work()

    def news(self):
        return [getattr(each, "kind", type(each).__name__) for each in self.arena.inbox.items]

    def files(self):
        paths = self._folder.glob("data/journal/*")
        return {f"/data/journal/{path.name}": path.read_bytes() for path in paths}

    def records(self):
        return stored_records(self.files())

    def results(self):
        return [record["result"] for record in stored_results(self.files())]
