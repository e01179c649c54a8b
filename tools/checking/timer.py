"""For each line [sat, type test, answer] of standard input, print the seconds of a warm, a fresh and a bare check."""

import ast
import copy
import json
import sys
import time
import typing

BATCHES = 12
SHORTEST_BATCH = 200e-6


def best_time(check: str, names: dict[str, typing.Any], answer: object) -> float:
    """Time the statement check, which is compiled into the loop so that timing adds no call."""
    exec(f"def batch(answers):\n    for x in answers:\n        {check}", names)
    trial = copy.deepcopy(answer)
    names["batch"]([trial])
    mutates = trial != answer
    best, size, done = float("inf"), 1, 0
    while done < BATCHES:
        answers = [copy.deepcopy(answer) if mutates else answer for _ in range(size)]
        start = time.perf_counter()
        names["batch"](answers)
        spent = time.perf_counter() - start
        best = min(best, spent / size)
        if spent < SHORTEST_BATCH:
            size *= 2
        else:
            done += 1
    return best


def main() -> None:
    if sys.version_info[:2] != (3, 11):
        sys.exit("the comparison needs CPython 3.11")
    sys.set_int_max_str_digits(0)
    for line in sys.stdin:
        source, test, literal = json.loads(line)
        names = {name: getattr(typing, name) for name in ("List", "Set", "Dict", "Tuple")}
        names["print"] = lambda *_, **__: None
        names["definition"] = compile(source, "sat", "exec")
        exec(names["definition"], names)
        answer, check = ast.literal_eval(literal), f"assert {test} and sat(x) is True"
        warm = best_time(check, names, answer)
        bare = best_time("sat(x)", names, answer)
        fresh = best_time(f"exec(definition, globals()); {check}", names, answer)
        print(warm, fresh, bare, flush=True)


main()
