"""Solve Python Programming Puzzles, and judge solutions to them.

>>> import p3synth
>>> p3synth.solve("def sat(s: str): return s + 'world' == 'Hello world'").answer
'Hello '

The work is done by the p3synth command, which comes with this package.
No puzzle and no solution is executed in this interpreter.
"""

from ._judge import Case, Judge, Judgement, JudgeOptions, Verdict, judge
from ._process import Error
from ._solve import Puzzle, Result, SolveOptions, Status, solve, solve_all

__all__ = [
    "Case",
    "Error",
    "Judge",
    "JudgeOptions",
    "Judgement",
    "Puzzle",
    "Result",
    "SolveOptions",
    "Status",
    "Verdict",
    "judge",
    "solve",
    "solve_all",
]
