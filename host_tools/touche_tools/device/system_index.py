"""The index of the rule systems as a badge gets it: what the host found, as constants."""

from touche.rules.systems import _index

PATH = "touche/rules/systems/_index.py"


def index_source() -> bytes:
    names = [name for name in vars(_index) if name.isupper() and not name.startswith("_")]
    names.remove("TYPE_CHECKING")
    return "".join(f"{name} = {getattr(_index, name)!r}\n" for name in names).encode()
