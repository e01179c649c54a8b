"""Reads a list of sources, and prints what the function sol of each returns."""

import json
import sys
import typing


def answer(source: str) -> str:
    names: dict[str, typing.Any] = {"List": list}
    exec(source, names)
    return str(names["sol"]())


sys.set_int_max_str_digits(0)
json.dump([answer(source) for source in json.load(sys.stdin)], sys.stdout)
