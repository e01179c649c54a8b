"""Time p3synth.judge beside a forked CPython process for each case, with one worker each, and print JSON.

usage: forked.py CASES.jsonl

It needs the p3synth package, and it runs the cases with no sandbox.
"""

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


def timed(label: str, verdicts: Iterable[object]) -> dict[str, object]:
    start, cpu_start = time.perf_counter(), cpu_seconds()
    passed = sum(map(bool, verdicts))
    return {"label": label, "seconds": time.perf_counter() - start, "cpu": cpu_seconds() - cpu_start, "passed": passed}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    sys.set_int_max_str_digits(0)
    with open(sys.argv[1], "rb") as file:
        cases = [json.loads(line) for line in file]
    forked = timed("a forked CPython for each case", map(passes_in_a_fork, cases))
    judged = timed("`p3synth.judge`", p3synth.judge(cases, workers=1))
    print(json.dumps([judged, forked]))


if __name__ == "__main__":
    main()
