"""Judging solutions."""

import dataclasses
import threading
import weakref
from collections.abc import Generator, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._process import Error, Process, Record, flags, stream
from ._source import Code, source_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Case = tuple[Code, Code] | Mapping[str, Any]
"""A pair (sat, sol), or a record with "sat", "sol" and perhaps "name"."""

Verdict = Literal["correct", "wrong", "wrong_type", "error", "limit", "unsupported"]


class JudgeOptions(TypedDict, total=False):
    """The flags of `p3synth judge`."""

    engine: Literal["screen", "gpython"]
    workers: int
    steps: int
    memory: int | str


@dataclasses.dataclass(frozen=True)
class Judgement:
    """The verdict on one solution. It is true if the solution is correct."""

    name: str
    verdict: Verdict
    reason: str
    """What failed and where, or "" for a correct solution."""

    def __bool__(self) -> bool:
        return self.verdict == "correct"


def judge(cases: Iterable[Case], **options: "Unpack[JudgeOptions]") -> Generator[Judgement, None, None]:
    """Judge cases on every core, and yield the verdicts in the same order.

    A case without a name is named by its position: "0", "1", and so on.
    """
    records = (_record(case, str(position)) for position, case in enumerate(cases))
    return (_judgement(line) for line in stream(["judge", *flags(options), "-"], records))


class Judge:
    """Judges one solution at a time in a process that stays alive, for loops that need each verdict to go on.

    Threads may share a Judge, and take turns. It works again after an interrupt or a close.
    """

    def __init__(self, **options: "Unpack[JudgeOptions]") -> None:
        self._arguments = ["judge", *flags(options), "-"]
        self._lock = threading.RLock()
        self._process: Process | None = None

    def __call__(self, sat: Code, sol: Code) -> Judgement:
        record = _record((sat, sol), "sol")
        with self._lock:
            if self._process is None or not self._process.running:
                self.close()
                self._process = Process(self._arguments)
                self._stop = weakref.finalize(self, self._process.close)
            try:
                self._process.send(record)
                line = self._process.receive()
            except BaseException:
                # The verdict may still come, and must not be taken for the next one.
                self.close()
                raise
        if line is None:
            raise Error("the p3synth command ended without a verdict")
        return _judgement(line)

    def close(self) -> None:
        """End the process."""
        with self._lock:
            if self._process is not None:
                self._stop()
                self._process = None

    def __enter__(self) -> "Judge":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _record(case: Case, name: str) -> Record:
    if isinstance(case, Mapping):
        name, sat, sol = str(case.get("name", name)), case.get("sat") or "", case.get("sol") or ""
    elif isinstance(case, tuple | list) and len(case) == 2:
        sat, sol = case
    else:
        raise TypeError(f"a case is a pair (sat, sol) or a mapping, not {case!r:.60}")
    return {"name": name, "sat": source_of(sat, "sat"), "sol": source_of(sol, "sol")}


def _judgement(line: Record) -> Judgement:
    return Judgement(line["name"], line["verdict"], line.get("reason", ""))
