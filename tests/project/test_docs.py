"""Every code block in the README and the docs runs. A page's blocks share one namespace."""

import doctest
import re
import shlex
import subprocess
import sys
from types import ModuleType

import pytest

from scopa import parts, variants
from tests.project.pages import PAGES, code_blocks, title_of
from tests.support import ROOT

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_command(line, folder):
    words = shlex.split(line)
    assert words[0] == "scopa"
    command = [sys.executable, "-X", "utf8", "-m", *words]
    return subprocess.check_output(command, cwd=folder, stdin=subprocess.DEVNULL, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=title_of)
def test_code_blocks_run(page, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "page", module := ModuleType("page"))
    for language, code in code_blocks(page):
        if language == "python":
            exec(code, vars(module))
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, vars(module), page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            vars(module).update(test.globs)
        elif language == "console":
            line, _, expected = code.removeprefix("$ ").partition("\n")
            assert doctest.OutputChecker().check_output(
                expected, run_command(line, tmp_path), FLAGS
            )
        elif not (page.name == "README.md" and code.startswith("python3 -m venv")):  # See .ci/run.
            assert language == "sh"
            for line in code.splitlines():
                run_command(line, tmp_path)


def test_each_listed_house_rule_changes_the_rules():
    text = (ROOT / "docs/variants.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\|[^|]+\| `([^`]+)`", text, re.M)
    calls = [f"{'replace' if cell[0].islower() else 'with_scoring'}({cell})" for cell in cells]
    built = {eval(f"rules.{call}", {**vars(parts), "rules": variants.SCOPA}) for call in calls}
    assert len(built - {variants.SCOPA}) == len(cells) == 20
