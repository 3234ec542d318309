"""The example of docs/add-a-system.md, written from the page into a copy of the firmware.

The index of systems is made on import, so each copy is tested by a pytest of its own.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from touche_tools.paths import BOARDS, FIRMWARE

ROOT = Path(__file__).parents[3]
GUIDE = ROOT / "docs/add-a-system.md"
RELEASED_GUIDE = Path(__file__).with_name("system_of_one_file.md")
WRESTLING = "tests/touche/badge/with_wrestling.py"
WORDS = "tests/touche_tools/game/test_system_folders.py"


def follow(page, root):
    """Each block under a file's path is added to that file."""
    shutil.copytree(FIRMWARE, root / "firmware", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(BOARDS, root / "boards")
    blocks = re.findall(r"`(firmware/\S+)`:\n\n```\w+\n(.*?)```", page.read_text("utf-8"), re.S)
    for name, block in blocks:
        (root / name).parent.mkdir(exist_ok=True)
        with (root / name).open("a", encoding="utf-8") as file:
            file.write(block)
    return root / "firmware/touche/rules/systems/wrestle"


def run_tests(root, *arguments):
    path = os.pathsep.join([str(root / "firmware"), str(ROOT / "host_tools")])
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    environment = os.environ | {"PYTHONPATH": path}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def assert_pass(root, *arguments):
    run = run_tests(root, *arguments)
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_folder_is_all_that_a_system_needs(tmp_path):
    follow(GUIDE, tmp_path)
    assert_pass(tmp_path, WRESTLING, WORDS, "-k", "wrestl and not one_file")


@pytest.mark.slow
def test_a_system_written_to_the_released_guide_still_plays(tmp_path):
    follow(RELEASED_GUIDE, tmp_path)
    assert_pass(tmp_path, WRESTLING, "-k", "not folder")


def test_a_missing_word_or_title_fails_a_test(tmp_path):
    folder = follow(GUIDE, tmp_path)
    (folder / "replay.toml").unlink()
    (folder / "columns.toml").unlink()
    said = run_tests(tmp_path, WORDS, "-k", "wrestle").stdout
    assert re.findall(r"^FAILED .*::(\w+)", said, re.M) == [
        "test_each_field_that_masters_write_has_a_column_title_in_each_language",
        "test_the_russian_replay_has_a_word_for_everything",
    ], said


@pytest.mark.slow
def test_its_texts_are_measured_with_the_others(tmp_path):
    texts = follow(GUIDE, tmp_path) / "texts.toml"
    fitting = "tests/touche/ui/test_real_texts.py", "-k", "c3-oled-en or has_a"
    assert_pass(tmp_path, *fitting)
    texts.write_text(texts.read_text("utf-8").replace("Your effort", "effort " * 9), "utf-8")
    assert "clipped effort" in run_tests(tmp_path, *fitting).stdout
