"""What an official's screens make of another badge's answers."""

from types import SimpleNamespace

from tests.games import BARONESS, COUNT
from tests.touche.fight.table import Seat
from tests.touche.orders.orders import order
from touche.badge import wording
from touche.badge.activities import master_person, sheet
from touche.badge.activities.witness import Witness
from touche.orders.service import Service
from touche_tools.bench.scenes import game_with


def test_a_master_sees_cards_arrows_and_gear_as_their_owner_does(tmp_path, monkeypatch):
    for module in (master_person, sheet, wording):
        monkeypatch.setattr(module, "say", lambda key, *_: key)
    monkeypatch.setattr(master_person, "knows", {"sheet.arrows", "sheet.deck"}.__contains__)
    monkeypatch.setattr(wording, "knows", {"option.attack"}.__contains__)
    count = Seat(tmp_path, COUNT, game_with({}, "en"))
    changes = [["set", "deck", ["attack:1"] * 2], ["set", "arrows", 5], ["use", "arrows", 2]]
    order(count, "changes", changes)
    service = Service(count.store)
    office = SimpleNamespace(store=count.store)
    rows = master_person.Person(office, "Count", service.dossier(), service.status()).rows()
    assert {("sheet.arrows", "3"), (" option.attack 1", "×2"), ("pistol", "×24")} <= set(rows)


def test_a_witness_who_lets_one_question_lapse_can_answer_a_shorter_one(tmp_path):
    witness = Witness(Seat(tmp_path, BARONESS), 1, "Count")
    about = [b"fight", "tactic", 2, "Captain"]
    witness._hear([*about, ["first", ["a", "b", "draw"]]])
    witness.on_next(), witness.on_next()
    witness._hear([*about, ["second", ["a", "b"]]])
    witness.on_ok()
    assert witness._said["second"] == "a"
