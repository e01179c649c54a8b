"""For each line [sat, answer] of standard input, print the seconds of one call of sat."""

import ast
import copy
import json
import sys
import time
import typing
from collections.abc import Callable

BATCHES = 12
SHORTEST_BATCH = 200e-6


def best_time(sat: Callable[[object], object], answer: object) -> float:
    trial = copy.deepcopy(answer)
    if sat(trial) is not True:
        sys.exit("CPython rejected a reference answer")
    mutates = trial != answer
    best, size, done = float("inf"), 1, 0
    while done < BATCHES:
        answers = [copy.deepcopy(answer) if mutates else answer for _ in range(size)]
        start = time.perf_counter()
        for each in answers:
            sat(each)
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
        source, literal = json.loads(line)
        names = {name: getattr(typing, name) for name in ("List", "Set", "Dict", "Tuple")}
        names["print"] = lambda *_, **__: None
        exec(source, names)
        print(best_time(names["sat"], ast.literal_eval(literal)), flush=True)


main()
