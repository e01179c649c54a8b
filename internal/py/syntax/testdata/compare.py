"""Reads [source, printed] pairs, and prints how CPython disagrees with each.

`printed` is what p3synth made of the source: null if it rejected it,
and "" if the tree holds something that does not print as it was written.
"""

import ast
import json
import sys


class Normalize(ast.NodeTransformer):
    """Removes the differences that p3synth's tree does not keep."""

    def visit_Import(self, node: ast.Import) -> list[ast.Import]:
        return [ast.Import([self.visit(name)]) for name in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.ImportFrom]:
        return [ast.ImportFrom(node.module, [self.visit(name)], node.level) for name in node.names]

    def visit_alias(self, node: ast.alias) -> ast.alias:
        return ast.alias(node.name, node.asname or node.name.split(".")[0])

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        return ast.Constant(node.value)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(True) if node.id == "__debug__" else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if isinstance(node.target, ast.Name) and not node.simple and not node.value:
            node.target = ast.Attribute(ast.Constant(None), "_", ast.Store())
        node.simple = 0
        return self.generic_visit(node)


def tree(source: str) -> str:
    return ast.dump(Normalize().visit(ast.parse(source)))


def hides_an_error(source: str) -> bool:
    """CPython never compiles a local variable's annotation, whereas p3synth checks it like any expression."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.AnnAssign):
            try:
                compile(ast.Expression(node.annotation), "<test>", "eval")
            except SyntaxError:
                return True
    return False


def disagreement(source: str, printed: str | None) -> str:
    try:
        compile(source, "<test>", "exec")
    except (SyntaxError, ValueError) as error:
        return "" if printed is None else f"CPython rejects it: {error}"
    if printed is None:
        return "" if hides_an_error(source) else "CPython accepts it"
    try:
        return "" if not printed or tree(source) == tree(printed) else "the trees differ"
    except SyntaxError as error:
        return f"CPython rejects the printed form: {error}"


sys.set_int_max_str_digits(0)
json.dump([disagreement(*pair) for pair in json.load(sys.stdin)], sys.stdout)
