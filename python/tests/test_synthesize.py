from typing import List

import pytest

import p3synth


def function(result):
    scope = {"List": List}
    exec(result.sol, scope)
    return scope["sol"]


def test_examples_with_one_input_and_with_several():
    result = p3synth.synthesize([([3, 1, 2], [1, 2, 3]), ([9, -4, 0, 9], [-4, 0, 9, 9]), ([5, 7], [5, 7])])
    assert result.program == "direct" and function(result)([8, 6, 7]) == [6, 7, 8]
    result = p3synth.synthesize([(("ab", 2), "abab"), {"inputs": ["xyz", 3], "output": "xyzxyzxyz"}])
    assert function(result)("-", 4) == "----"


def test_a_family_of_functions_and_sources():
    def instance(offset, total):
        def sat(x: int, a=offset, b=total):
            return x + a == b

        return sat

    result = p3synth.synthesize([instance(17, 400), "def sat(x: int, a=-5, b=61): return x + a == b"])
    assert result.answer == 383 and result.record["cases"] == 2
    assert function(result)(a=1, b=10**30) == 10**30 - 1
    assert result.made_up.passed > 0 and result.made_up.failed == 0

    lone = p3synth.synthesize(instance(17, 400))
    assert lone.name == "sat" and function(lone)(a=2, b=9) == 7


def test_values_keep_their_types():
    result = p3synth.synthesize([(((1, "a"), {2}, {3: 4.0}, 10**700), True)], tries=1)
    assert "(1, 'a')" in result.sat and "{2}" in result.sat and "{3: 4.0}" in result.sat


def test_invalid_tasks_name_the_cause():
    for task, cause in [
        ([(1, 2), (1, 3)], "contradict"),
        ([(1, 2), (2, 3.0)], "mixed types"),
        ([(1, 2), ((1, 2), 3)], "has 2 inputs"),
        ([], "no examples"),
        (["def sat(x: int, n=1): return x == n", "def sat(x: int, n=1): return x > n"], "differs"),
    ]:
        with pytest.raises(ValueError, match=cause):
            p3synth.synthesize(task)
    with pytest.raises(TypeError, match="an example is a pair"):
        p3synth.synthesize([(1, 2, 3)])
    with pytest.raises(TypeError, match="not plain data"):
        p3synth.synthesize([(object(), 1)])


def test_many_tasks_keep_their_names(tmp_path):
    sat = "def sat(x: int, n=%d): return x == n"
    tasks = {
        "lone_1": sat % 1,
        "family": [sat % 1, sat % 2],
        "bad_2": [(1, 2), (1, 3)],
        "a": {"name": "P3:0", "sat": sat % 1},
        "b": {"name": "P3:1", "sat": sat % 2},
        "c": {"name": "record", "examples": [{"inputs": [1], "output": 1}]},
    }
    cases = {result.name: result.record["cases"] for result in p3synth.synthesize_all(tasks, tries=10)}
    assert cases == {"lone_1": 1, "family": 2, "bad_2": 2, "P3": 2, "record": 1}

    path = tmp_path / "same.sl"
    path.write_text('(synth-fun f ((word String)) String) (constraint (= (f "a") "a"))')
    assert [(result.name, "word='a'" in result.sat) for result in p3synth.synthesize_all(path, tries=10)] == [
        ("same", True)
    ]


def test_answers_only():
    result = p3synth.solve("def sat(x: int, n=81): return x - 1 == n", answers_only=True)
    assert result.answer == 82 and result.program is None and result.record["settings"]["answers-only"] is True
