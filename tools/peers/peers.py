"""Give CrossHair or Hypothesis some puzzles, confirm its answers in CPython, and print result lines.

usage: peers.py PEER SECONDS PUZZLES.jsonl

It runs the puzzles with no sandbox.
"""

import contextlib
import copy
import importlib
import importlib.metadata
import inspect
import json
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
import typing
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import hypothesis
from crosshair import core, core_and_libs, options, statespace, tracers
from hypothesis import strategies

VERIFIER = Path(__file__).resolve().parents[2] / "synth/verify.py"
MEMORY_BYTES = 4 << 30
CONFIRM_SECONDS = 30
MOST_STARTS = 10
# One example that loops for ever must not use up Hypothesis's whole budget.
EXAMPLE_SHARE = 0.05

Record = dict[str, Any]


class Task(typing.NamedTuple):
    """What a peer is given. Each peer proposes answers until it is killed."""

    sat: Callable[[Any], object]
    answer_type: Any
    seconds: float
    seed: int
    count_try: Callable[[], None]
    propose: Callable[[object], None]


def search_with_crosshair(task: Task) -> None:
    def run(arguments: inspect.BoundArguments) -> bool:
        with tracers.NoTracing():  # type: ignore[no-untyped-call]
            task.count_try()
        result = task.sat(*arguments.args)
        return isinstance(result, bool) and bool(result)

    def answer_of(
        space: statespace.StateSpace, before: inspect.BoundArguments, _: object, passed: bool, *__: object
    ) -> Any:
        if not passed:
            return None
        space.detach_path()
        return core.deep_realize(before.args)

    # Only the answer is symbolic. The search never gives up early, and each path gets CrossHair's default share.
    signature = inspect.Signature(
        [inspect.Parameter("x", inspect.Parameter.POSITIONAL_ONLY, annotation=task.answer_type)]
    )
    settings = options.DEFAULT_OPTIONS.overlay(
        per_condition_timeout=task.seconds, max_uninteresting_iterations=sys.maxsize
    )
    for (answer,) in core.explore_paths(run, signature, settings, statespace.RootNode(), answer_of, lambda: None):
        task.propose(answer)


def search_with_hypothesis(task: Task) -> None:
    def give_up(*_: object) -> None:
        raise TimeoutError

    # The test never fails, so no time goes into shrinking.
    @hypothesis.seed(task.seed)
    @hypothesis.settings(
        max_examples=10**9,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategies.from_type(task.answer_type))
    def attempt(answer: object) -> None:
        task.count_try()
        passed = False
        with contextlib.suppress(Exception):
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, task.seconds * EXAMPLE_SHARE)
                passed = task.sat(copy.deepcopy(answer)) is True
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if passed:
            task.propose(answer)

    signal.signal(signal.SIGVTALRM, give_up)
    attempt()


Search = Callable[[Task], None]
PEERS: dict[str, tuple[str, Search]] = {
    "CrossHair": ("crosshair-tool", search_with_crosshair),
    "Hypothesis": ("hypothesis", search_with_hypothesis),
}


def warm_up(search: Search) -> None:
    """Do a peer's lazy imports and first-use work once, off the clock."""

    def stop(_: object) -> None:
        raise KeyboardInterrupt

    for answer_type in (int, float, list[str]):
        with contextlib.suppress(KeyboardInterrupt):
            search(Task(bool, answer_type, 10, 0, lambda: None, stop))


def run_peer(search: Search, source: str, seconds: float, seed: int, tries: Any, pipe: Connection) -> None:
    """In a child process: load the puzzle, say so, and then send each answer as a solution's source."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    sys.stdout = sys.stderr = open(os.devnull, "w")
    # As a module in a file, the puzzle gives Hypothesis its constants to draw from.
    Path("puzzle.py").write_text("from typing import Dict, List, Set, Tuple\n" + source, encoding="utf-8")
    importlib.invalidate_caches()
    sat = importlib.import_module("puzzle").sat
    answer_type = typing.get_type_hints(sat)[sat.__code__.co_varnames[0]]

    def count_try() -> None:
        tries.value += 1

    def propose(answer: object) -> None:
        pipe.send(f"def sol(inf=float('inf'), nan=float('nan')):\n    return {answer!a}")

    pipe.send("")
    search(Task(sat, answer_type, seconds, seed, count_try, propose))


def confirms(sat: str, sol: str) -> bool:
    """Whether a fresh CPython accepts the solution, its exact type included."""
    try:
        check = subprocess.run(
            [sys.executable, "-I", VERIFIER],
            input=json.dumps([sat, sol, None, True]).encode(),
            capture_output=True,
            timeout=CONFIRM_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return False
    if check.returncode > 0:  # The verifier itself failed, which must not count against a peer.
        sys.exit(check.stderr.decode())
    return check.stdout.strip() == b"accepted"


def solve(search: Search, sat: str, seconds: float) -> Record:
    """Run a peer on one puzzle. The clock stops while it starts, and while its answers are checked.

    A rejected answer lets the search go on, and a search that dies starts again with another seed.
    """
    context = multiprocessing.get_context("fork")
    tries, spent, outcome = context.RawValue("q"), 0.0, {"status": "out_of_time"}
    for seed in range(MOST_STARTS):
        answers, far_end = context.Pipe(duplex=False)
        child = context.Process(target=run_peer, args=(search, sat, seconds, seed, tries, far_end))
        child.start()
        far_end.close()
        loaded = False
        with contextlib.suppress(EOFError):
            loaded = answers.poll(CONFIRM_SECONDS) and answers.recv() == ""
            while loaded and spent < seconds and child.pid:
                start = time.perf_counter()
                ready = answers.poll(seconds - spent)
                spent += time.perf_counter() - start
                if ready:
                    sol = answers.recv()
                    os.kill(child.pid, signal.SIGSTOP)
                    if confirms(sat, sol):
                        outcome = {"status": "solved", "sol": sol}
                        break
                    os.kill(child.pid, signal.SIGCONT)
        child.kill()
        child.join()
        if not loaded:
            outcome = {"status": "invalid", "reason": "CPython cannot load the puzzle"}
        elif child.exitcode == 0 and outcome["status"] != "solved" and spent < seconds:
            outcome = {"status": "exhausted"}
        if spent >= seconds or outcome["status"] != "out_of_time":
            break
    return {**outcome, "tries": tries.value, "seconds": round(spent, 6)}


def main() -> None:
    if len(sys.argv) != 4 or sys.argv[1] not in PEERS:
        sys.exit(__doc__)
    (package, search), seconds = PEERS[sys.argv[1]], float(sys.argv[2])
    settings = {"solver": f"{package}=={importlib.metadata.version(package)}", "time": f"{seconds:g}s"}
    with open(sys.argv[3], encoding="utf-8") as file:
        puzzles = [json.loads(line) for line in file]
    assert core_and_libs  # Importing it teaches CrossHair the standard library.
    warnings.simplefilter("ignore")
    sys.set_int_max_str_digits(0)
    sys.dont_write_bytecode = True

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        sys.path.insert(0, scratch)
        warm_up(search)
        for puzzle in puzzles:
            outcome = solve(search, puzzle["sat"], seconds)
            print(json.dumps({"format": 1, **puzzle, **outcome, "settings": settings}), flush=True)


if __name__ == "__main__":
    main()
