import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def command(tmp_path_factory):
    """Test against the command of this checkout, unless P3SYNTH_BINARY names another."""
    if not os.environ.get("P3SYNTH_BINARY"):
        binary = tmp_path_factory.mktemp("bin") / "p3synth.exe"
        subprocess.run(["go", "build", "-o", binary, "./cmd/p3synth"], cwd=Path(__file__).parents[2], check=True)
        os.environ["P3SYNTH_BINARY"] = str(binary)


@pytest.fixture
def children(monkeypatch):
    """The processes that a test starts."""
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return started
