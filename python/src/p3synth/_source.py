"""Turns a live function into source that runs by itself."""

import ast
import builtins
import contextlib
import dis
import inspect
import math
import sys
import types
import typing
from collections.abc import Callable, Iterator

Code = str | Callable[..., object]
"""Python source, or a function whose source can be read."""


def source_of(code: Code, name: str) -> str:
    """Return source that defines code as `name`, with the modules, helpers and constants that it uses."""
    if isinstance(code, str):
        return code
    module = _Module()
    module.bind(name, code)
    return "\n\n".join(module.statements)


class _Module:
    """Top-level statements, each after those that it needs."""

    def __init__(self) -> None:
        self.statements: list[str] = []
        self._bound: dict[str, object] = {}

    def bind(self, name: str, value: object) -> None:
        if name in self._bound:
            if self._bound[name] is not value and self._bound[name] != value:
                raise ValueError(f"the function and its helpers use the name {name!r} for two different things")
            return
        self._bound[name] = value
        self.statements.append(self._statement(name, value))

    def _statement(self, name: str, value: object) -> str:
        if isinstance(value, types.ModuleType):
            return f"import {_alias(value.__name__, name)}"
        if origin := _standard_origin(value):
            return f"from {origin[0]} import {_alias(origin[1], name)}"
        if callable(value) and isinstance(function := inspect.unwrap(value), types.FunctionType):
            return self._definition(name, function)
        try:
            return f"{name} = {literal(value)}"
        except TypeError as error:
            raise TypeError(f"cannot pass {name!r} to p3synth: {error}") from None

    def _definition(self, name: str, function: types.FunctionType) -> str:
        tree = _parse(function)
        tree.name, tree.returns = name, None
        scope = function.__globals__ | _closure(function)

        # Defaults and annotations were computed when the function was made, from names that may since have changed.
        arguments = tree.args
        values = function.__defaults__ or ()
        arguments.defaults = [self._default(*pair, scope) for pair in zip(arguments.defaults, values, strict=True)]
        arguments.kw_defaults = [
            node and self._default(node, (function.__kwdefaults__ or {})[argument.arg], scope)
            for argument, node in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        ]
        for argument in ast.walk(arguments):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        if name == "sat" and (positional := arguments.posonlyargs + arguments.args):
            positional[0].annotation = _annotation(function, positional[0].arg)

        for decorator in tree.decorator_list:
            self._bind_all(_names(decorator), scope)
        self._bind_all([*function.__code__.co_freevars, *_global_names(function.__code__)], scope)
        return ast.unparse(tree)

    def _default(self, node: ast.expr, value: object, scope: dict[str, object]) -> ast.expr:
        if names := _names(node):
            with contextlib.suppress(TypeError):
                return _expression(literal(value))
            self._bind_all(names, scope)
        return node

    def _bind_all(self, names: list[str], scope: dict[str, object]) -> None:
        for name in names:
            if name in scope and scope[name] is not getattr(builtins, name, self):
                self.bind(name, scope[name])


def _parse(function: types.FunctionType) -> ast.FunctionDef:
    if function.__name__ == "<lambda>":
        raise TypeError("p3synth cannot read a lambda: write it with def")
    try:
        source = inspect.getsource(function)
    except OSError:
        raise ValueError(
            f"Python has no source for {function.__name__}: define it in a file or in a cell without %%time, "
            "or pass its source as a string"
        ) from None
    # Removing the indentation instead would change strings that span lines.
    tree = ast.parse("if True:\n" + source if source[0].isspace() else source)
    return next(node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))


def _closure(function: types.FunctionType) -> dict[str, object]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells}


def _global_names(code: types.CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _global_names(constant)


def _names(node: ast.AST) -> list[str]:
    return [child.id for child in ast.walk(node) if isinstance(child, ast.Name)]


_IMPLIED_HINTS = {"Any", "Dict", "List", "Optional", "Set", "Tuple", "Union"}


def _annotation(function: types.FunctionType, parameter: str) -> ast.expr | None:
    if parameter not in function.__annotations__:
        return None
    annotation = function.__annotations__[parameter]
    if isinstance(annotation, str):
        with contextlib.suppress(NameError):
            annotation = typing.get_type_hints(function)[parameter]
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    hint = _expression(text.replace("typing.", "").replace("collections.abc.", "").replace("NoneType", "None"))
    if all(name in _IMPLIED_HINTS or hasattr(builtins, name) for name in _names(hint)):
        return hint
    return ast.Constant(ast.unparse(hint))  # In quotes, typing's other names need no import.


def _standard_origin(value: object) -> tuple[str, str] | None:
    """Return the module and the name under which the standard library has value, if it does."""
    module = (getattr(value, "__module__", None) or type(getattr(value, "__self__", None)).__module__).lstrip("_")
    name = getattr(value, "__name__", "")
    if module in sys.stdlib_module_names and name and getattr(sys.modules.get(module), name, None) is value:
        return module, name
    return None


def _alias(original: str, name: str) -> str:
    return name if original == name else f"{original} as {name}"


def _expression(source: str) -> ast.expr:
    # A name prints as its text, which spares huge ints the round trip through decimal.
    return ast.Name(source)


def literal(value: object) -> str:
    """Like repr, for plain data only, and exact for infinities and ints of any size."""
    kind = type(value)
    if isinstance(value, int) and kind is int and value.bit_length() > 2000:
        return hex(value)
    if isinstance(value, float) and kind is float and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or kind in (bool, int, float, complex, str, bytes, range):
        return repr(value)
    if isinstance(value, dict) and kind is dict:
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | set | frozenset) and kind.__module__ == "builtins":
        items = ", ".join(map(literal, value))
        if kind is tuple:
            return f"({items},)" if len(value) == 1 else f"({items})"
        if kind is set and value:
            return f"{{{items}}}"
        return f"[{items}]" if kind is list else f"{kind.__name__}([{items}])"
    raise TypeError(f"a {kind.__name__} is not plain data, a function or a module")
