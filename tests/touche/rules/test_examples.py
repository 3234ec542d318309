import copy
import json
import subprocess

import pytest

from tests.touche.rules.cases import as_expected, example_cases
from touche.rules.case import resolve
from touche_tools.device.boards import load_board
from touche_tools.device.image import ENTRY, linked_files, source_files
from touche_tools.sim.interpreter import find_micropython

CASES = example_cases()


def test_the_examples_cover_each_system_that_has_a_written_form():
    covered = "touch tactic brawl dice_duel cards power_card wound_cards"
    assert {case["system"] for case in CASES} == set(covered.split())
    assert len(CASES) == 78


@pytest.mark.parametrize("case", CASES, ids=[case["system"] for case in CASES])
def test_an_example_resolves_as_expected_and_stays_unchanged(case):
    given = copy.deepcopy(case)
    assert as_expected(resolve(given), case["expect"]) == case["expect"]
    assert given == case


def test_the_linked_bytecode_resolves_every_example_alike_on_micropython(tmp_path):
    entry = b"""
import json
from touche import overlays
from touche.ui import language  # the systems' views are linked too, and need it resident
def run():
    from touche.rules.case import resolve
    print(json.dumps([resolve(case) for case in json.load(open("cases.json"))]))
"""
    files = source_files(load_board("t-display"), {f"/{ENTRY.replace('.', '/')}.py": entry})
    sources = {path[1:]: files[path] for path in files if path.startswith("/touche/")}
    files = linked_files({path: sources[path] for path in sources if path.endswith(".py")}, (), ())
    for path, content in files.items():
        (tmp_path / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path[1:]).write_bytes(content)
    (tmp_path / "cases.json").write_text(json.dumps(CASES, ensure_ascii=False), encoding="utf-8")
    program = f"from {ENTRY} import run; run()"
    run = subprocess.run([find_micropython(), "-c", program], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr + run.stdout
    for case, result in zip(CASES, json.loads(run.stdout), strict=True):
        assert as_expected(result, case["expect"]) == case["expect"]
        assert "error" in result or result == resolve(case)
