"""Read {sol, given, further} as JSON from standard input, and run the program sol on those cases.

It prints "fit" once the given cases have passed, and "general" once the further ones have too. A case is
{inputs, output}, or {sat} with perhaps the source of a dict of other {parameters}.
"""

import contextlib
import copy
import inspect
import io
import json
import runpy
import signal
import sys
from pathlib import Path
from typing import Any

CASE_SECONDS = 2
verifier = runpy.run_path(str(Path(__file__).resolve().parents[2] / "synth/verify.py"))


def passes(program: str, case: dict[str, Any]) -> bool:
    sol = verifier["define"](program, "sol")
    if "inputs" in case:
        return same(sol(*case["inputs"]), case["output"])
    sat = verifier["define"](case["sat"], "sat")
    answer_name, *names = inspect.signature(sat).parameters
    parameters = dict(zip(names, sat.__defaults__ or (), strict=True)) | eval(case.get("parameters", "{}"))
    answer = sol(**{name: copy.deepcopy(parameters[name]) for name in inspect.signature(sol).parameters})
    typed = verifier["typed_exactly"](answer, sat.__annotations__.get(answer_name, object))
    return bool(typed) and sat(answer, **parameters) is True


def same(got: Any, wanted: Any) -> bool:
    """Equal, and of the same type in every part."""
    if type(got) is not type(wanted) or got != wanted:
        return False
    if isinstance(got, dict):
        return all(same(got[key], wanted[key]) for key in wanted)
    return not isinstance(got, list) or all(map(same, got, wanted))


def passes_in_time(program: str, case: dict[str, Any]) -> bool:
    signal.setitimer(
        signal.ITIMER_VIRTUAL, CASE_SECONDS
    )  # The signal ends the process, even within one long operation.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception, SystemExit):
        return passes(program, case)
    return False


def main() -> None:
    sys.set_int_max_str_digits(0)
    task = json.load(sys.stdin.buffer)
    for cases, grade in (task["given"], "fit"), (task["further"], "general"):
        if not all(passes_in_time(task["sol"], case) for case in cases or ()):
            return
        print(grade, flush=True)


if __name__ == "__main__":
    main()
