import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.support import ROOT


@pytest.fixture
def server():
    """The web table on a free loopback port, started as a user would start it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    script = ROOT / "examples" / "web_table" / "server.py"
    command = [sys.executable, script, "--port", str(port), "--pause", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"127.0.0.1:{port}"
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=30)[1]
