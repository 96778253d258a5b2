import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

LAYERS = ["_cards", "parts", "_rules", "_game"]
EDGE = {"_json", "_cli", "arena", "bots", "fast", "render", "rl", "testing", "variants"}


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def imports_of(*patterns):
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("scopa"):
                yield from (f"{node.module}.{alias.name}".split(".")[1:] for alias in node.names)


def loaded_by(statement):
    code = f"import sys; old = set(sys.modules); {statement}; print(*set(sys.modules) - old)"
    loaded = {name for name in run(code).stdout.split() if not name.startswith("_")}
    return {name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names}


def test_the_core_loads_no_optional_module():
    assert not {name.split(".")[1] for name in loaded_by("import scopa") if "scopa." in name} & (
        EDGE - {"variants", "_json"}
    )


def test_only_the_extras_need_other_packages():
    loaded = loaded_by("from scopa import arena, bots, render, testing")
    assert {name.split(".")[0] for name in loaded} == {
        "scopa",
        "attr",
        "attrs",
        "typing_extensions",
    }


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    used = {names[0] for names in imports_of(f"src/scopa/{layer}/*.py", f"src/scopa/{layer}.py")}
    assert "_checks" in used
    assert not used & {*LAYERS[LAYERS.index(layer) + 1 :], *EDGE}


def test_examples_and_the_command_use_public_names_only():
    used = {
        name for names in imports_of("examples/**/*.py", "src/scopa/_cli/*.py") for name in names
    }
    assert {name for name in used if name.startswith("_")} == {"_cli"}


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
    assert (
        f'pip install ".[{extra}]"'
        in run(f"import sys; sys.modules[{absent!r}] = None; {statement}").stderr
    )
