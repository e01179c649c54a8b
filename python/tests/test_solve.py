import itertools
import math
import os
import signal
import threading
from collections.abc import Sequence
from functools import cache
from math import isqrt as root
from typing import Dict, List, Literal, Set, Tuple, Union

import pytest

import p3synth

HELLO = "def sat(s: str): return s + 'world' == 'Hello world'"
IMPOSSIBLE = "def sat(x: int): return x != x"
OFFSET = 3
Pair = Tuple[int, str]


@cache
def triangle(n):
    return n and n + triangle(n - 1)


def test_source():
    result = p3synth.solve(HELLO)
    assert result and result.status == "solved" and result.answer == "Hello "
    assert result.sol.startswith("def sol(") and result.tries > 0 and result.sat == HELLO


def test_function_brings_what_it_uses():
    local = 4

    def puzzle(x: int) -> bool:
        """Has a docstring
        of two lines."""
        return x == triangle(local) + OFFSET + root(16) + math.floor(2.5)

    assert p3synth.solve(puzzle).answer == 19


def test_defaults_keep_the_value_they_were_made_with():
    puzzles = []
    for n in (5, 10**5000):

        def sat(x: int, wanted=n):
            return x == wanted

        puzzles.append(sat)
    assert [p3synth.solve(sat).answer for sat in puzzles] == [5, 10**5000]


@pytest.mark.parametrize(
    "kind, wanted",
    [
        (float, math.inf),
        (bool, False),
        (str, "é\n'\"\\\U0001f600"),
        (List[List[int]], [[1], []]),
        (list[str], ["a"]),
        (Set[int], set()),
        (Dict[str, float], {"a": 0.5}),
        (Pair, (1, "a")),
    ],
)
def test_answers_are_python_values(kind, wanted):
    def sat(x: kind, wanted=wanted):
        return x == wanted

    answer = p3synth.solve(sat).answer
    assert answer == wanted and type(answer) is type(wanted)


def test_unsolved_is_false():
    result = p3synth.solve(IMPOSSIBLE, time=0.05)
    assert not result and result.status == "out_of_time" and result.answer is None


def test_several_solutions():
    assert sorted(p3synth.solve("def sat(x: int): return x * x == 4", solutions=2).answers) == [-2, 2]


def test_faults_name_their_cause():
    thing = object()

    def uses_an_object(x: int):
        return x == thing

    with pytest.raises(ValueError, match="returned 1, not True"):
        p3synth.solve("def sat(x: int): return x % 2")
    with pytest.raises(ValueError, match="--time"):
        p3synth.solve(HELLO, time="soon")
    with pytest.raises(TypeError, match="lambda"):
        p3synth.solve(lambda x: x)
    with pytest.raises(TypeError, match="'thing'"):
        p3synth.solve(uses_an_object)
    with pytest.raises(p3synth.Error, match="nowhere.json"):
        list(p3synth.solve_all("nowhere.json"))


def test_solve_all_takes_records_mappings_and_files(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(HELLO)
    for puzzles, names in [([HELLO, {"name": "b", "sat": HELLO}], {"0", "b"}), ({"a": HELLO}, {"a"}), (path, {"mine"})]:
        assert {result.name for result in p3synth.solve_all(puzzles) if result} == names


def test_endless_input_streams_through_one_process(children):
    results = p3synth.solve_all(itertools.repeat(HELLO))
    assert all(itertools.islice(results, 20))
    results.close()
    assert len(children) == 1 and children[0].returncode is not None


def test_fault_in_the_input_is_raised_after_the_results_before_it():
    def puzzles():
        yield HELLO
        raise KeyError("mine")

    results = p3synth.solve_all(puzzles())
    assert next(results)
    with pytest.raises(KeyError, match="mine"):
        next(results)


@pytest.mark.skipif(os.name == "nt", reason="needs Unix signals")
def test_interrupt_stops_the_search(children):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        p3synth.solve(IMPOSSIBLE, time=0)
    signal.signal(signal.SIGINT, previous)
    assert children[0].returncode is not None


def test_a_huge_answer_can_be_shown():
    result = p3synth.solve("def sat(x: int): return x == 10**5000 + 1")
    assert result.answer == 10**5000 + 1
    assert "status='solved'" in repr(result) and len(repr(result)) < 400


def test_annotations_that_leave_the_type_open():
    def bare(words: list):
        return "-".join(words) == "a-b" and len(words) == 2

    def union(x: Union[int, str, None]):  # noqa: UP007
        return x is None

    def unannotated(x):
        return x == [1, "a"]

    results = [p3synth.solve(sat, tries=100_000) for sat in (bare, union, unannotated)]
    assert all(results)
    assert [result.answer for result in results] == [["a", "b"], None, [1, "a"]]


def test_abstract_and_literal_annotations():
    def sat(moves: Sequence[Literal["up", "down"]]):
        return len(moves) == 2 and "up" not in moves

    assert list(p3synth.solve(sat, tries=100_000).answer) == ["down", "down"]
