"""Runs the bundled command, as `p3synth` or `python -m p3synth`."""

import os
import signal
import subprocess
import sys

from ._process import binary


def main() -> None:
    command = [binary(), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the command, which ends by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
