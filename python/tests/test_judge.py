from concurrent.futures import ThreadPoolExecutor

import p3synth

SAT = "def sat(x: int):\n    assert x < 100, 'too big'\n    return x % 2 == 0"


def sol(body):
    return f"def sol(): return {body}"


def test_verdicts_keep_their_order(children):
    expected = {
        "2": "correct",
        "3": "wrong",
        "200": "wrong",
        "2.0": "wrong_type",
        "(": "error",
        "[0] * 10**12": "limit",
    }
    cases = [(SAT, sol(body)) for body in expected] * 300
    judgements = list(p3synth.judge(cases))
    assert [j.verdict for j in judgements] == list(expected.values()) * 300
    assert [j.name for j in judgements] == [str(i) for i in range(len(cases))]
    assert judgements[0] and not judgements[1] and "line 2" in judgements[2].reason
    assert len(children) == 1


def test_records_and_functions():
    def puzzle(s: str):
        return s == "ab"

    def answer():
        return "a" + "b"

    cases = [{"name": "mine", "sat": puzzle, "sol": answer}, {"sat": SAT, "sol": None}]
    assert [(j.name, j.verdict) for j in p3synth.judge(cases)] == [("mine", "correct"), ("1", "error")]


def test_solution_cannot_reach_a_file(tmp_path):
    path = tmp_path / "written"
    [judgement] = p3synth.judge([(SAT, sol(f"open({str(path)!r}, 'w').write('ab')"))])
    assert not judgement and not path.exists()


def test_judge_object_keeps_one_process_for_many_threads(children):
    with p3synth.Judge() as judge, ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda n: bool(judge(SAT, sol(n))), range(100))) == [True, False] * 50
    assert len(children) == 1 and children[0].returncode is not None


def test_judge_object_outlives_its_process(children):
    with p3synth.Judge() as judge:
        assert judge(SAT, sol(2))
        children[0].kill()
        children[0].wait()
        assert judge(SAT, sol(4))
