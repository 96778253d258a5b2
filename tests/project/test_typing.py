from mypy import api

from tests.support import ROOT


def test_users_get_the_right_types(tmp_path):
    files = [ROOT / "tests/project/typing_cases.py", ROOT / "examples/il_ponino.py"]
    options = ["--strict", "--follow-imports=silent", f"--cache-dir={tmp_path}"]
    report, _, status = api.run([*options, *map(str, files)])
    assert status == 0, report
