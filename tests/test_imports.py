"""No circle of imports. The layers are in pyproject.toml."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def circle_in(package, with_types):
    graph = grimp.build_graph(package, exclude_type_checking_imports=not with_types, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return " <- ".join(error.args[1])
    return None


def test_the_firmware_has_none_even_in_functions_or_for_types():
    assert circle_in("touche", with_types=True) is None


def test_the_host_has_none_that_runs():
    assert circle_in("touche_tools", with_types=False) is None


@pytest.mark.parametrize("guard", ["def later():", "if TYPE_CHECKING:"])
def test_a_hidden_circle_is_found(tmp_path, monkeypatch, guard):
    (package := tmp_path / "round").mkdir()
    (package / "__init__.py").touch()
    (package / "a.py").write_text("from round import b\n")
    (package / "b.py").write_text(f"{guard}\n    from round import a\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "round.a" in circle_in("round", with_types=True)
