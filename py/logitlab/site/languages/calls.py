"""Find the messages in our Python, and the calls that could not be translated."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from logitlab.site.languages.slots import slots_in

SINGULAR = frozenset({"say", "message", "rich", "InputError"})
PLURAL = frozenset({"say_n", "message_n", "rich_n"})
NOTE = "# Translators:"


@dataclass
class Call:
    """One use of a message. `ids` is empty where they are not literals."""

    path: str
    line: int
    ids: tuple[str, ...]
    keywords: set[str]
    note: str

    def fault(self) -> str | None:
        if not self.ids:
            return "the message's id must be a literal"
        number = {"n"} if len(self.ids) == 2 else set()
        slots, given = slots_in(*self.ids) | number, self.keywords | number
        return None if slots == given else f"has slots {sorted(slots)} but gets {sorted(given)}"


def find_calls(sources: Mapping[str, str]) -> Iterator[Call]:
    """`sources` holds each file's text by its path."""
    trees = {path: ast.parse(sources[path], path) for path in sorted(sources)}
    errors = _input_errors([node for tree in trees.values() for node in ast.walk(tree)])
    for path, tree in trees.items():
        lines, constants = sources[path].split("\n"), _text_constants(tree)
        for name, node in _named_calls(tree, errors):
            if name not in SINGULAR | PLURAL and not errors.get(name):
                continue
            arguments = node.args[: 2 if name in PLURAL else 1]
            has_slots = any(keyword.arg for keyword in node.keywords)  # other than passed on by **
            if name in errors and not has_slots and _may_be_message(arguments, constants):
                continue
            ids = tuple(str(a.value) for a in arguments if isinstance(a, ast.Constant))
            keywords = {keyword.arg or "**" for keyword in node.keywords}
            first = arguments[0] if arguments else node
            note = _note_above(lines, first.lineno) or _note_above(lines, node.lineno)
            yield Call(path, node.lineno, ids if len(ids) == len(arguments) else (), keywords, note)


def _name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _input_errors(nodes: list[ast.AST]) -> dict[str, bool]:
    """InputError and its subclasses, each with whether it is called as InputError is."""
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    errors, known = {"InputError": True}, 0
    while known < len(errors):
        known = len(errors)
        for node in classes:
            if bases := [errors[_name(base)] for base in node.bases if _name(base) in errors]:
                methods = (part for part in node.body if isinstance(part, ast.FunctionDef))
                has_own_way = any(m.name == "__init__" and not m.args.kwarg for m in methods)
                errors[node.name] = all(bases) and not has_own_way
    return errors


def _named_calls(tree: ast.AST, errors: Mapping[str, bool]) -> list[tuple[str, ast.Call]]:
    """Every call, in the order of the file. A subclass's `super().__init__` is InputError."""
    calls = {node: _name(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name in errors:
            for inner in ast.walk(node):
                if isinstance(inner, ast.Call) and calls[inner] == "__init__":
                    calls[inner] = "InputError"
    return [(calls[node], node) for node in sorted(calls, key=lambda n: (n.lineno, n.col_offset))]


def _text_constants(tree: ast.AST) -> set[str]:
    return {
        _name(target)
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.JoinedStr)
        for target in node.targets
    }


def _may_be_message(arguments: list[ast.expr], constants: set[str]) -> bool:
    """An error may be given a `Message`, which is found where it is made."""
    match arguments:
        case [ast.IfExp(body=one, orelse=other)]:
            return _may_be_message([one], constants) and _may_be_message([other], constants)
        case [ast.Call(func=function)]:
            return _name(function) not in ("say", "say_n", "str", "format", "join")
        case [ast.Name(id=name)]:
            return name not in constants
        case [ast.Constant() | ast.JoinedStr() | ast.BinOp()]:
            return False
    return True


def _note_above(lines: list[str], line: int) -> str:
    """The comment for translators that ends just above this line."""
    comment: list[str] = []
    for text in map(str.strip, reversed(lines[: line - 1])):
        if not text.startswith("#"):
            break
        comment.insert(0, text)
        if text.startswith(NOTE):
            return " ".join(part.removeprefix(NOTE).lstrip("# ") for part in comment)
    return ""
