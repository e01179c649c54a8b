"""Read [sat, sol, answer, long ints] as JSON from standard input, and print "accepted" or "rejected"."""

import ast
import contextlib
import inspect
import io
import json
import random
import sys
import types
import typing


def define(source: str, name: str) -> typing.Any:
    scope = {alias: getattr(typing, alias) for alias in ("List", "Set", "Dict", "Tuple", "Any", "Optional", "Union")}
    random.seed()  # so that a solution cannot steer the puzzle's numbers
    exec(source, scope)
    return scope[name]


def typed_exactly(value: typing.Any, wanted: typing.Any) -> bool:
    outer, inner = typing.get_origin(wanted) or wanted, typing.get_args(wanted)
    if outer in (typing.Any, object):
        return True
    if outer in (typing.Union, getattr(types, "UnionType", typing.Union)):
        return any(typed_exactly(value, alternative) for alternative in inner)
    if outer is None:  # as in list[None]
        return value is None
    if type(value) is not outer or not inner:
        return type(value) is outer
    if outer is dict:
        return all(typed_exactly(pair, tuple[inner]) for pair in value.items())  # type: ignore[valid-type]
    if outer is not tuple or inner[-1] is ...:
        inner = inner[:1] * len(value)
    return len(inner) == len(value) and all(typed_exactly(*pair) for pair in zip(value, inner))


def accepts(sat_source: str, answer: typing.Any) -> bool:
    sat = define(sat_source, "sat")
    wanted = typing.get_type_hints(sat).get(next(iter(inspect.signature(sat).parameters)), object)
    return typed_exactly(answer, wanted) and sat(answer) is True


def main() -> None:
    sat, sol, literal, long_ints = json.load(sys.stdin.buffer)
    if long_ints and hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    accepted = False
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception, SystemExit):
        accepted = accepts(sat, define(sol, "sol")()) and (literal is None or accepts(sat, ast.literal_eval(literal)))
    print("accepted" if accepted else "rejected")


if __name__ == "__main__":
    main()
