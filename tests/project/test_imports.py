import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.support import ROOT

EDGE = {"_cli", "arena", "bots", "fast", "records", "render", "rl", "testing"}


def run(code):
    command = [sys.executable, "-X", "utf8", "-c", code]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


def loaded_by(statement):
    result = run(f"import sys; old = set(sys.modules); {statement}; print(*set(sys.modules) - old)")
    assert result.returncode == 0, result.stderr
    loaded = {name for name in result.stdout.split() if not name.startswith("_")}
    return {name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names}


def scopa_names_in(path):
    """Each dotted name that a file imports from the library, or spells out after `scopa.`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        else:
            names = [ast.unparse(node)] if isinstance(node, ast.Attribute) else []
        yield from (name for name in names if name.startswith("scopa."))


def test_the_import_contracts_are_kept():
    result = run(
        "from importlinter.cli import lint_imports; exit(lint_imports(no_cache=True, no_logo=True))"
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_no_cycle_runs_through_a_packages_own_interface():
    """The contracts compare siblings, so they miss a module that imports its own `__init__`."""
    graph = grimp.build_graph("scopa", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("scopa._core.cards.card") < order.index("scopa")


def test_only_the_notebooks_hook_hides_an_import_from_the_contracts():
    by_name = re.compile(r"""(import_module|__import__)\(\s*f?["'](scopa|\.)""")
    files = ROOT.glob("src/**/*.py")
    hiding = [path.name for path in files if by_name.search(path.read_text(encoding="utf-8"))]
    assert hiding == ["notebook.py"]


def test_the_core_loads_no_optional_module():
    assert not loaded_by("import scopa") & {f"scopa.{name}" for name in EDGE}


def test_playing_loads_no_saves_events_or_presets_but_every_name_is_there():
    loaded = loaded_by("import scopa; scopa.legal_moves(scopa.new_round())")
    assert not loaded & {
        "scopa._core.saves",
        "scopa._core.game.happenings",
        "scopa._core.input",
        "scopa.variants",
    }
    result = run("import scopa; assert {*dir(scopa)} >= {*scopa.__all__}; from scopa import *")
    assert result.returncode == 0, result.stderr


def test_only_the_extras_need_other_packages():
    light = ", ".join(sorted(EDGE - {"_cli", "fast", "rl"}))
    packages = {name.split(".")[0] for name in loaded_by(f"from scopa import {light}")}
    assert packages - {"typing_extensions"} == {"scopa", "attr", "attrs"}


def test_examples_use_public_names_only():
    names = {name for path in ROOT.glob("examples/**/*.py") for name in scopa_names_in(path)}
    assert "scopa.new_match" in names
    assert [name for name in names if re.search(r"\._(?!_)", name)] == []


@pytest.mark.parametrize(
    ("absent", "statement", "extra"),
    [
        ("numba", "import scopa.fast", "fast"),
        ("numba", "import scopa.bots; scopa.bots.get('master')", "fast"),
        ("pettingzoo", "import scopa.rl", "rl"),
        ("rich", "import scopa.__main__ as m; m.main()", "cli"),
    ],
)
def test_a_missing_extra_gives_the_install_command(absent, statement, extra):
    result = run(f"import sys; sys.modules[{absent!r}] = None; {statement}")
    assert f'pip install ".[{extra}]"' in result.stderr


def test_the_top_of_the_tree_shows_what_a_user_can_import():
    entries = {path.stem for path in (ROOT / "src/scopa").glob("_[!_]*")}
    assert entries == {"_cli", "_compiled", "_core", "_hosting"}
