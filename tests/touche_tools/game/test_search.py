import pytest

from touche_tools.game.cast import Role
from touche_tools.game.search import Search

NAMES = ["Доктор Ёлкина", "Барон", "Баронесса", "Søren", "Ла\u0301да", "Стражник 12", "Йон", "Ион"]
CAST = [Role(number, name, name, {}) for number, name in enumerate(NAMES, 1)]


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("елкина", [1]),
        (" ЕЛКИНА\xa0доктор", [1]),
        ("барон", [2]),
        ("бар", [2, 3]),
        ("2", [2]),
        ("#2", [2]),
        ("№ 2", [2]),
        ("3 Баронесса", [3]),
        ("soren", [4]),
        ("лада", [5]),
        ("стражник 12", [6]),
        ("12", []),
        ("и\u0306он", [7]),
        ("", []),
    ],
)
def test_whom_a_master_means(typed, numbers):
    assert [role.number for role in Search(typed).meant(CAST)] == numbers


def test_a_character_is_found_by_the_monster_that_it_wears():
    assert Search("тролль").finds(CAST[0], "Лесной тролль")
    assert not Search("тролль").finds(CAST[0])
