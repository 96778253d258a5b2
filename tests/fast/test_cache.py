import shutil
import subprocess
import sys

from scopa.fast import _jit


def test_cached_code_is_dropped_when_a_function_that_it_calls_changes(tmp_path):
    shutil.copy(_jit.__file__, tmp_path)
    (tmp_path / "caller.py").write_text(
        "from _jit import entry\nfrom callee import get\n@entry\ndef call(): return get()\n"
    )
    for answer in ("1", "22"):
        (tmp_path / "callee.py").write_text(
            f"from _jit import inner\n@inner\ndef get(): return {answer}\n"
        )
        command = [sys.executable, "-c", "import caller; print(caller.call())"]
        assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == answer
