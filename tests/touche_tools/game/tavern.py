"""The game that the manual grows, made from its blocks as a reader would."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def blocks(text):
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def steps(language):
    """The game file after each step."""
    manual, written = (DOCS / f"own-rules.{language}.md").read_text("utf-8"), ""
    for step in manual.split("\n## ")[1:]:
        for kind, block in blocks(step):
            if kind == "toml":
                written += "\n" + block
            elif kind == "diff":
                old, new = ("".join(re.findall(rf"(?m)^\{mark}(.*\n)", block)) for mark in "-+")
                assert written.count(old) == 1, old
                written = written.replace(old, new)
        yield written


def spreadsheet(language):
    return dict(blocks((DOCS / f"own-rules.{language}.md").read_text("utf-8")))["csv"]
