"""Builds the p3synth command with Go, and puts it in the wheel."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GoBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        module = Path(self.root).parent
        if not (module / "go.mod").exists():
            raise RuntimeError("build the wheel in a checkout of p3synth: it needs the Go source beside python/")
        if shutil.which("go") is None:
            raise RuntimeError("building p3synth needs Go on PATH: see https://go.dev/doc/install")
        self.scratch = tempfile.TemporaryDirectory()
        name = "p3synth.exe" if os.name == "nt" else "p3synth"
        # An editable install imports from the source tree, so the command must lie there.
        editable = version == "editable"
        binary = (Path(self.root, "src/p3synth/bin") if editable else Path(self.scratch.name)) / name
        subprocess.run(
            ["go", "build", "-ldflags=-s -w", "-o", binary, "./cmd/p3synth"],
            cwd=module,
            env=os.environ | {"CGO_ENABLED": "0"},
            check=True,
        )
        if not editable:
            platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
            build_data["force_include"] |= {
                str(binary): f"p3synth/bin/{name}",
                str(module / "LICENSE"): "p3synth/LICENSE",
            }
            build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
