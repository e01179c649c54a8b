"""Solve Python Programming Puzzles, write programs from examples, and judge solutions.

>>> import p3synth
>>> p3synth.solve("def sat(s: str): return s + 'world' == 'Hello world'").answer
'Hello '

The work is done by the p3synth command, which comes with this package.
No puzzle and no solution is executed in this interpreter.
"""

from ._judge import Case, Judge, Judgement, JudgeOptions, Verdict, judge
from ._process import Error
from ._solve import MadeUp, Puzzle, Result, SearchOptions, SolveOptions, Status, solve, solve_all
from ._synthesize import Example, Task, synthesize, synthesize_all

__all__ = [
    "Case",
    "Error",
    "Example",
    "Judge",
    "JudgeOptions",
    "Judgement",
    "MadeUp",
    "Puzzle",
    "Result",
    "SearchOptions",
    "SolveOptions",
    "Status",
    "Task",
    "Verdict",
    "judge",
    "solve",
    "solve_all",
    "synthesize",
    "synthesize_all",
]
