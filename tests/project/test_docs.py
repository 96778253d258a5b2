"""Every code block in the README and the docs runs. A page's blocks share one namespace."""

import doctest
import re
import shlex
import subprocess
import sys
from types import ModuleType

import pytest

from scopa import parts, variants
from tests.project.public_api import public_objects
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_command(line, folder):
    words = shlex.split(line)
    assert words[0] == "scopa"
    command = [sys.executable, "-X", "utf8", "-m", *words]
    return subprocess.check_output(command, cwd=folder, stdin=subprocess.DEVNULL, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_code_blocks_run(page, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "page", module := ModuleType("page"))
    text = page.read_text(encoding="utf-8")
    text = re.sub(r'--8<-- "(.*)"', lambda mark: (ROOT / mark[1]).read_text(encoding="utf-8"), text)
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M):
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


def test_the_reference_lists_every_public_name_once():
    pages = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.md"))
    assert sorted(re.findall(r"^::: (\S+)", pages, re.M)) == sorted(dict(public_objects()))


def test_each_listed_house_rule_changes_the_rules():
    text = (ROOT / "docs/variants.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\|[^|]+\| `([^`]+)`", text, re.M)
    calls = [f"{'replace' if cell[0].islower() else 'with_scoring'}({cell})" for cell in cells]
    built = {eval(f"rules.{call}", {**vars(parts), "rules": variants.SCOPA}) for call in calls}
    assert len(built - {variants.SCOPA}) == len(cells) == 20
