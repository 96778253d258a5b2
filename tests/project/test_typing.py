"""The examples and the docs' code pass both type checkers. Each page is checked as one file.

Some of that code imports the learning libraries, hence the marker.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.project.pages import PAGES, code_blocks, title_of
from tests.support import RECIPES, ROOT

CASES = ROOT / "tests/project/typing_cases.py"
EXAMPLES = [*sorted(ROOT.glob("examples/*.py")), *sorted(ROOT.glob("examples/*/*.py"))]
# As at the prompt, a page may use a name again and leave a function unannotated.
AT_THE_PROMPT = "# mypy: allow-redefinition, allow-untyped-defs, allow-untyped-calls\n"


def python_of(page):
    for language, code in code_blocks(page):
        if language == "python":
            yield code
        elif language == "pycon":
            yield from (example.source for example in doctest.DocTestParser().get_examples(code))


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("snippets")
    for page in PAGES:
        name = re.sub(r"\W", "_", title_of(page))
        (folder / f"{name}.py").write_text(
            AT_THE_PROMPT + "".join(python_of(page)), encoding="utf-8"
        )
    return sorted(folder.iterdir())


def check(*arguments):
    command = [sys.executable, "-m", *arguments]
    environment = {**os.environ, "PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}  # No look for updates.
    result = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_users_get_the_right_types():
    check("mypy", "--follow-imports=silent", CASES, ROOT / "examples/il_ponino.py")


def test_every_recipe_passes_mypy(tmp_path):
    assert len(RECIPES) >= 31
    header = "from scopa.parts import *\nfrom scopa.variants import SCOPA\n"
    (tmp_path / "recipes.py").write_text(header + "".join(f"SCOPA.{r}\n" for r in RECIPES))
    check("mypy", "--follow-imports=silent", tmp_path / "recipes.py")


@pytest.mark.learning
def test_mypy_accepts_the_examples_and_the_docs(snippets):
    check("mypy", "--follow-imports=silent", "--pretty", *EXAMPLES, *snippets)


@pytest.mark.learning
@pytest.mark.node
def test_pyright_accepts_the_examples_and_the_docs(snippets):
    if shutil.which("node") is None:
        pytest.skip("no Node.js was found on PATH")
    check("pyright", "--pythonpath", sys.executable, "--level=error", CASES, *EXAMPLES, *snippets)
