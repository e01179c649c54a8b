"""Writing one program for a family of puzzles, or for examples."""

import os
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ._process import Record
from ._solve import Puzzle, Result, SearchOptions, only_result, puzzle_record, results_of
from ._source import literal

if TYPE_CHECKING:
    from typing_extensions import Unpack

Example = tuple[Any, Any] | Mapping[str, Any]
"""A pair (input, output), in which a tuple stands for several inputs, or a mapping with "inputs" and "output"."""

Task = Puzzle | Sequence[Puzzle] | Sequence[Example]
"""A puzzle, the instances of a family, a list of examples, or a record with "examples"."""


def synthesize(task: Task, **options: "Unpack[SearchOptions]") -> Result:
    """Search for one function sol that passes every instance or example of a task.

    An unsolved task gives a false Result. One that is not valid, such as examples
    that contradict each other, raises ValueError.
    """
    records = _records(task, getattr(task, "__name__", "task"))
    return only_result(results_of("synthesize", ["-"], records, options), "task", "synthesize_all")


def synthesize_all(
    tasks: Iterable[Task] | Mapping[str, Task] | str | os.PathLike[str], **options: "Unpack[SearchOptions]"
) -> Generator[Result, None, None]:
    """Work on tasks on every core, and yield each result as it is found. Families wait for the end of the input.

    tasks is an iterable, a mapping from names to tasks, or the path of a file or folder.
    A task without a name is named by its position: "0", "1", and so on.
    """
    if isinstance(tasks, str | os.PathLike):
        return results_of("synthesize", ["--", os.fspath(tasks)], (), options)
    named = tasks.items() if isinstance(tasks, Mapping) else enumerate(tasks)
    records = (record for name, task in named for record in _records(task, str(name)))
    return results_of("synthesize", ["-"], records, options)


def _records(task: Task, name: str) -> list[Record]:
    if isinstance(task, Mapping) and "examples" in task:
        return [_examples_record(task["examples"], task.get("name", name))]
    if isinstance(task, Mapping) and "name" in task:  # It may be one instance of a family, as P3's records are.
        return [puzzle_record(task, name)]
    cases: list[Any] = [task] if isinstance(task, Mapping) or _is_code(task) else list(task)  # type: ignore[arg-type]
    if cases and all(map(_is_puzzle, cases)):
        return [{**puzzle_record(puzzle, name), "name": f"{name}:{n}"} for n, puzzle in enumerate(cases)]
    return [_examples_record(cases, name)]


def _is_code(case: object) -> bool:
    return isinstance(case, str) or callable(case)


def _is_puzzle(case: object) -> bool:
    return _is_code(case) or (isinstance(case, Mapping) and ("sat" in case or "program_str" in case))


def _examples_record(examples: Iterable[Example], name: str) -> Record:
    return {"name": name, "examples": [_spell(example) for example in examples]}


def _spell(example: Example) -> str:
    """Write an example in Python literals, since JSON has no tuples or sets, and only strings as keys."""
    match example:
        case {"inputs": [*inputs], "output": output}:
            pass
        case [given, output]:
            inputs = list(given) if isinstance(given, tuple) else [given]
        case _:
            raise TypeError(
                'an example is a pair (input, output), or a mapping with a list of "inputs" and an "output", '
                f"and not {example!r:.80}"
            )
    return f"{', '.join(map(literal, inputs))} -> {literal(output)}"
