"""Solving puzzles."""

import ast
import dataclasses
import os
from collections.abc import Generator, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from ._process import Record, flags, stream
from ._source import Code, source_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Puzzle = Code | Mapping[str, Any]
"""A function, its source, or a record such as P3's, with "name" and "sat"."""

Status = Literal["solved", "out_of_time", "out_of_tries", "out_of_memory", "exhausted", "unsupported", "invalid"]


class SearchOptions(TypedDict, total=False):
    """The flags of `p3synth synthesize`. A number for time is in seconds, and for memory in bytes."""

    time: float | str
    tries: int
    memory: int | str
    solutions: int
    workers: int
    seed: int
    solver: Literal["auto", "enumerate", "lm"]
    model: str | os.PathLike[str]
    rules: str | os.PathLike[str]
    engine: Literal["screen", "gpython"]
    verify: str | os.PathLike[str]
    first: bool
    match: str
    split: str
    shard: str


class SolveOptions(SearchOptions, total=False):
    """The flags of `p3synth solve`."""

    answers_only: bool
    url: str
    lm_model: str
    prompt: Literal["short", "medium", "long", "bootstrap"]
    samples: int


class MadeUp(NamedTuple):
    """How many made-up instances a program passed and failed."""

    passed: int
    failed: int


@dataclasses.dataclass(frozen=True)
class Result:
    """The outcome of the search on one puzzle or task. It is true if that was solved."""

    name: str
    status: Status
    answer: Any
    """The answer as a Python value, or None. For a task it is that of the first case."""
    sol: str | None
    """The source of a function that returns the answer."""
    strategy: str | None
    tries: int
    seconds: float
    confirmed: bool
    """Whether the second engine also ran the solution and accepted it."""
    reason: str | None
    """Why the puzzle is invalid or unsupported."""
    sat: str
    answers: list[Any]
    """All the answers found, which can be several with solutions=N."""
    record: Record
    """The whole result line."""
    program: Literal["direct", "search"] | None = None
    """Set if sol is meant to hold for other parameters too: it computes the answer, or tries candidates in a loop."""
    made_up: MadeUp | None = None

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __repr__(self) -> str:
        # The answer's own repr can fill a notebook, and fails for an int of over 4,300 digits.
        answer = self.record.get("answer") or "None"
        if len(answer) > 200:
            answer = answer[:200] + "..."
        program = f", program={self.program!r}" if self.program else ""
        reason = f", reason={self.reason!r}" if self.reason else ""
        return (
            f"Result(name={self.name!r}, status={self.status!r}, answer={answer}{program}{reason}, "
            f"strategy={self.strategy!r}, tries={self.tries}, seconds={self.seconds})"
        )


def solve(sat: Puzzle, **options: "Unpack[SolveOptions]") -> Result:
    """Search for an answer that makes sat return True.

    An unsolved puzzle gives a false Result. One that is not a valid puzzle raises ValueError.
    """
    record = puzzle_record(sat, getattr(sat, "__name__", "sat"))
    return only_result(results_of("solve", ["-"], [record], options), "puzzle", "solve_all")


def solve_all(
    puzzles: Iterable[Puzzle] | Mapping[str, Puzzle] | str | os.PathLike[str], **options: "Unpack[SolveOptions]"
) -> Generator[Result, None, None]:
    """Solve puzzles on every core, and yield each result as it is found.

    puzzles is an iterable, a mapping from names to puzzles, or the path of a file or folder.
    A puzzle without a name is named by its position: "0", "1", and so on.
    """
    if isinstance(puzzles, str | os.PathLike):
        return results_of("solve", ["--", os.fspath(puzzles)], (), options)
    named = puzzles.items() if isinstance(puzzles, Mapping) else enumerate(puzzles)
    return results_of("solve", ["-"], (puzzle_record(puzzle, str(name)) for name, puzzle in named), options)


def results_of(
    command: str, files: list[str], records: Iterable[Record], options: SearchOptions
) -> Generator[Result, None, None]:
    return (_result(line) for line in stream([command, *flags(options), *files], records))


def only_result(results: Iterable[Result], noun: str, for_many: str) -> Result:
    found = list(results)
    if len(found) != 1:
        raise ValueError(f"expected one {noun} and found {len(found)}: use {for_many}")
    if found[0].status == "invalid":
        raise ValueError(found[0].reason)
    return found[0]


def puzzle_record(puzzle: Puzzle, name: str) -> Record:
    if not isinstance(puzzle, Mapping):
        puzzle = {"sat": puzzle}
    record = {
        key: puzzle[key] for key in ("name", "program_str", "ans_type", "sol_docstring", "module") if key in puzzle
    }
    return {"name": name, **record, "sat": source_of(puzzle.get("sat") or "", "sat")}


def _result(line: Record) -> Result:
    solutions = [line, *line.get("more", ())] if line["status"] == "solved" else []
    # A language model may answer with what has no literal, such as a function.
    answers = [ast.literal_eval(solution.get("answer", "None")) for solution in solutions]
    return Result(
        name=line["name"],
        status=line["status"],
        answer=answers[0] if answers else None,
        sol=line.get("sol") or None,
        strategy=line.get("strategy") or None,
        tries=line["tries"],
        seconds=line["seconds"],
        confirmed=line.get("confirmed", False),
        reason=line.get("reason") or None,
        sat=line["sat"],
        answers=answers,
        record=line,
        program=line.get("program"),
        made_up=MadeUp(line["made_up"]["passed"], line["made_up"]["failed"]) if "made_up" in line else None,
    )
