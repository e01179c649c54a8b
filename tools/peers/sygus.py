"""Give cvc5 some SyGuS files of examples, and print result lines.

usage: sygus.py SECONDS FILE.sl...

cvc5 keeps to each file's grammar. Its program counts if every constraint simplifies to true with it.
"""

import contextlib
import importlib.metadata
import json
import multiprocessing
import re
import sys
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import cvc5  # type: ignore[import-untyped]

START_SECONDS = 30
TOKEN = re.compile(r';[^\n]*|"(?:[^"]|"")*"|[()]|[^\s();"]+')
RENAMED = {"str.to.int": "str.to_int", "int.to.str": "str.from_int"}


def parse(source: str) -> list[Any]:
    lists: list[list[Any]] = [[]]
    for token in TOKEN.findall(source):
        if token == "(":
            lists.append([])
        elif token == ")":
            finished = lists.pop()
            lists[-1].append(finished)
        elif not token.startswith(";"):
            lists[-1].append(token)
    return lists[0]


def spell(term: Any) -> str:
    if isinstance(term, list):
        return "(" + " ".join(map(spell, term)) + ")"
    return f"(- {term[1:]})" if re.fullmatch(r"-\d+", term) else RENAMED.get(term, str(term))


def in_version_2(source: str) -> str:
    """Rewrite a file in the only version that cvc5 reads, less its check-synth."""
    commands = [command for command in parse(source) if command != ["check-synth"]]
    for command in commands:
        match command:
            case ["synth-fun", _, _, _, grammar]:
                command.insert(-1, [nonterminal[:2] for nonterminal in grammar])
    return "\n".join(map(spell, commands))


def run_cvc5(source: str, pipe: Connection) -> None:
    """In a child process: read the file, say so, send the program or "", and then send whether it fits."""
    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    solver.setOption("sygus", "true")
    solver.setOption("incremental", "false")
    symbols = cvc5.SymbolManager(terms)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SYGUS_2_1, source, "task")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, symbols)
    name = next(command[1] for command in parse(source) if command[0] == "synth-fun")
    parser.setStringInput(cvc5.InputLanguage.SYGUS_2_1, name, "name")
    function, constraints = parser.nextTerm(), solver.getSygusConstraints()
    pipe.send("")
    if not solver.checkSynth().hasSolution():
        pipe.send("")
        return
    program = solver.getSynthSolution(function)
    pipe.send(str(program))
    pipe.send(all(solver.simplify(each.substitute(function, program)) == terms.mkTrue() for each in constraints))


def solve(source: str, seconds: float) -> dict[str, Any]:
    """The clock runs only while cvc5 searches."""
    context = multiprocessing.get_context("fork")
    messages, far_end = context.Pipe(duplex=False)
    child = context.Process(target=run_cvc5, args=(in_version_2(source), far_end))
    child.start()
    far_end.close()
    try:
        # A file that cvc5 cannot read is this script's fault, and must not count against it.
        if not messages.poll(START_SECONDS) or messages.recv() != "":
            sys.exit("cvc5 did not start")
        start = time.perf_counter()
        ended = messages.poll(seconds)
        outcome = {"status": "exhausted" if ended else "out_of_time", "seconds": round(time.perf_counter() - start, 6)}
        with contextlib.suppress(EOFError):
            if ended and (program := messages.recv()) and messages.recv():
                outcome |= {"status": "solved", "sol": program}
        return outcome
    finally:
        child.kill()
        child.join()


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    seconds = float(sys.argv[1])
    settings = {"solver": f"cvc5=={importlib.metadata.version('cvc5')}", "time": f"{seconds:g}s"}
    for path in map(Path, sys.argv[2:]):
        outcome = solve(path.read_text(encoding="utf-8"), seconds)
        print(json.dumps({"format": 1, "name": path.stem, **outcome, "settings": settings}), flush=True)


if __name__ == "__main__":
    main()
