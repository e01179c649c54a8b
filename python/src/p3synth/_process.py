"""A p3synth process that takes and gives JSON Lines."""

import contextlib
import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import IO, Any, cast

Record = dict[str, Any]

WRONG_CALL, INTERRUPTED = 2, 130


class Error(RuntimeError):
    """The p3synth command could not do its work."""


def binary() -> str:
    """Return the path of the command: P3SYNTH_BINARY if set, else the one in this package."""
    bundled = os.path.join(os.path.dirname(__file__), "bin", "p3synth.exe" if os.name == "nt" else "p3synth")
    return os.environ.get("P3SYNTH_BINARY") or bundled


def flags(options: Mapping[str, object]) -> list[str]:
    """Spell keyword arguments as flags: lm_model="x" is --lm-model=x."""
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value is not None]


class Process:
    def __init__(self, arguments: Sequence[str]) -> None:
        # A file never fills up as a pipe does, so messages cannot stall the command.
        self._messages = tempfile.TemporaryFile()
        try:
            self._child = subprocess.Popen(
                [binary(), *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._messages
            )
        except OSError as error:
            self._messages.close()
            raise Error(f"cannot start the p3synth command: {error}") from error
        self._input = cast(IO[bytes], self._child.stdin)
        self._output = cast(IO[bytes], self._child.stdout)
        # A buffered file breaks if two threads close it at once.
        self._closing = threading.Lock()

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def send(self, record: Record) -> bool:
        """Write a record, and return False if the command has ended, for which receive gives the reason."""
        line = json.dumps(record).encode() + b"\n"
        try:
            self._input.write(line)
            self._input.flush()
        except (OSError, ValueError):
            return False
        return True

    def end_input(self) -> None:
        with self._closing, contextlib.suppress(OSError):
            self._input.close()

    def receive(self) -> Record | None:
        """Return the next record, or None once the command has finished well."""
        line = self._output.readline()
        if line.endswith(b"\n"):
            return cast(Record, json.loads(line))
        status = self._child.wait()
        if status == 0:
            return None
        if status == INTERRUPTED:
            raise KeyboardInterrupt
        self._messages.seek(0)
        messages = self._messages.read().decode(errors="replace").strip()
        cause = messages.rpartition("p3synth: ")[2] or f"the p3synth command ended with status {status}"
        if status == WRONG_CALL and messages.startswith("p3synth: "):
            raise ValueError(cause.splitlines()[0])
        raise Error(cause)

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        self.end_input()
        self._output.close()
        self._messages.close()


def stream(arguments: Sequence[str], records: Iterable[Record]) -> Generator[Record, None, None]:
    """Feed records to one process from a thread, and yield its output as it comes.

    Whatever ends the iteration, be it Ctrl-C or a break, ends the process.
    """
    failures: list[BaseException] = []

    def feed() -> None:
        try:
            for record in records:
                if not process.send(record):
                    break
        except BaseException as failure:
            failures.append(failure)
        finally:
            process.end_input()

    with contextlib.closing(Process(arguments)) as process:
        threading.Thread(target=feed, name="p3synth input", daemon=True).start()
        while (record := process.receive()) is not None:
            yield record
    if failures:
        raise failures[0]
