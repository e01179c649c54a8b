"""Time p3synth.judge beside a forked CPython process for each case, with one worker each.

usage: forked.py CASES.jsonl[.gz]

It needs the p3synth package, and it runs the cases with no sandbox.
"""

import gzip
import json
import os
import signal
import sys
import time
import typing
import warnings
from collections.abc import Iterable

import p3synth

# The same budget as the judge's default.
TIMEOUT_SECONDS = 1


def passes_in_a_fork(case: dict[str, str]) -> bool:
    """The cheapest form of the usual practice: no pipe, no pool, and no check of the answer's type."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    passed = False
    try:
        signal.alarm(TIMEOUT_SECONDS)
        scope = {name: getattr(typing, name) for name in ("List", "Set", "Dict", "Tuple")}
        scope["print"] = lambda *_, **__: None
        exec(case["sat"], scope)
        exec(case["sol"], scope)
        passed = scope["sat"](scope["sol"]()) is True
    finally:
        os._exit(not passed)


def cpu_seconds() -> float:
    """What this process and its finished children have used."""
    return sum(os.times()[:4])


def timed(label: str, verdicts: Iterable[object]) -> tuple[float, float]:
    start, cpu_start = time.perf_counter(), cpu_seconds()
    passed = sum(map(bool, verdicts))
    seconds, cpu = time.perf_counter() - start, cpu_seconds() - cpu_start
    print(f"{label:16}{seconds:8.2f} s, {cpu:.2f} s of CPU, {passed:,} passed")
    return seconds, cpu


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    sys.set_int_max_str_digits(0)
    with (gzip.open if sys.argv[1].endswith(".gz") else open)(sys.argv[1], "rb") as file:
        cases = [json.loads(line) for line in file]
    forked = timed("forked CPython", map(passes_in_a_fork, cases))
    judged = timed("p3synth.judge", p3synth.judge(cases, workers=1))
    wall, cpu = (theirs / ours for theirs, ours in zip(forked, judged))
    print(f"{len(cases):,} cases: p3synth is {wall:.1f} times as fast, and {cpu:.1f} times in CPU time")


if __name__ == "__main__":
    main()
