"""Every code block in the README and the docs is checked. A page's blocks share one namespace.

| Block | Check |
|---|---|
| `python`, `pycon` | Runs, and passes the type checkers in test_typing.py |
| `console` | Its `scopa` command prints what is shown |
| `sh` | Its `scopa` commands run, and the project's files that other lines name exist |
| `js` | Is part of an example, which has a test of its own |
| `json` | Is JSON, whole or line by line |
| `text` | None: it is output or a diagram |
"""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from types import ModuleType

import pytest

from tests.project.pages import PAGES, code_blocks, title_of
from tests.support import ROOT

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
NEEDS = {
    "learning": r"(import|from) (torch|sb3_contrib|stable_baselines3|pyspiel|resvg_py)",
    "node": r"scopa arena .*node ",
}


def with_markers(page):
    code = "".join(code for _, code in code_blocks(page))
    marks = [getattr(pytest.mark, name) for name, sign in NEEDS.items() if re.search(sign, code)]
    return pytest.param(page, marks=marks, id=title_of(page))


def run_scopa(line):
    words = shlex.split(line, comments=True)
    assert words[0] == "scopa"
    command = [sys.executable, "-X", "utf8", "-m", *words]
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, encoding="utf-8")


def check_python(code, names):
    exec(code, names)


def check_pycon(code, names):
    test = doctest.DocTestParser().get_doctest(code, names, "page", None, 0)
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
    names.update(test.globs)


def check_console(code, names):
    line, _, expected = code.removeprefix("$ ").partition("\n")
    output = run_scopa(line)
    assert doctest.OutputChecker().check_output(expected, output, FLAGS), output


def check_sh(code, names):
    for line in code.splitlines():
        if line.startswith("scopa "):
            run_scopa(line)
        for path in re.findall(r"\b(?:examples|scripts|tests)/[\w./]+", line):
            assert (ROOT / path).exists()
        for module in re.findall(r"-m ((?:scripts|tests)[\w.]+)", line):
            path = ROOT / module.replace(".", "/")
            assert path.is_dir() or path.with_suffix(".py").exists()


def check_js(code, names):
    examples = ROOT.glob("examples/*js")
    assert any(code.strip() in path.read_text(encoding="utf-8") for path in examples)


def check_json(code, names):
    for document in re.split(r"^(?=[{\[])", code, flags=re.M)[1:]:
        json.loads(document)


CHECKS = {
    "python": check_python,
    "pycon": check_pycon,
    "console": check_console,
    "sh": check_sh,
    "js": check_js,
    "json": check_json,
}


@pytest.mark.parametrize("page", [with_markers(page) for page in PAGES])
def test_code_blocks_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "page", module := ModuleType("page"))
    for language, code in code_blocks(page):
        if language != "text":
            CHECKS[language](code, vars(module))


def test_ci_tries_each_documented_install():
    def installs(paths):
        text = "".join(path.read_text(encoding="utf-8") for path in paths)
        found = re.findall(r"pip\"? install (?:-[qe] )*([.\"][^`&\n]*)", text)
        return {arguments.strip() for arguments in found}

    documented = installs(PAGES)
    assert '".[cli]"' in documented
    tried = installs([ROOT / ".ci/run", ROOT / ".ci/installs"])
    assert documented - tried == set()
