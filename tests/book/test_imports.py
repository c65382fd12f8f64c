"""Imports run one way, those inside functions too, and no two modules need each other."""

import ast
import graphlib
from importlib.util import resolve_name

import pytest

from book.contents import LESSONS, ROOT

NUMERICS = ["fitting", "evaluation", "metrics", "significance", "datasets"]
LAYERS = [
    ["_support", "words", "distributions"],
    NUMERICS,
    ["widget"],
    ["labs", "plots"],
    ["practice", "comparing"],
    ["course", "command", "__main__"],
]
LEVEL = {f"mlnotes.{name}": level for level, names in enumerate(LAYERS) for name in names}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "mlnotes").rglob("*.py")
}


def imports(source, package):
    """Every module that `source` names in an import statement, wherever that stands."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            inner = (f"{base}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else base for name in inner)


def imported_by(module):
    path = FILES[module]
    return set(imports(path.read_text("utf-8"), ".".join(path.parent.relative_to(ROOT).parts)))


def level(module):
    if module.partition(".")[0] == "book":
        return len(LAYERS)
    if module == "mlnotes":  # `import mlnotes as ml` is for the lessons and their exercises
        return LEVEL["mlnotes.practice"]
    return LEVEL[".".join(module.split(".")[:2])] if module.startswith("mlnotes.") else -1


def test_an_import_inside_a_function_is_seen():
    source = "def f():\n    from ..labs import kit\n    import book.contents"
    assert set(imports(source, "mlnotes.metrics")) == {"mlnotes.labs.kit", "book.contents"}


def test_no_module_imports_from_a_layer_above_it():
    pairs = [(module, other) for module in FILES for other in imported_by(module)]
    assert [(module, other) for module, other in pairs if level(other) > level(module)] == []


def test_no_modules_import_each_other_in_a_circle():
    # The package's own __init__ names the later layers only to load them on first use.
    graph = {module: imported_by(module) for module in FILES if module != "mlnotes"}
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_takes_nothing_from_another_lessons_folder(lesson):
    """That is what lets an edit of one lesson's folder rerun that lesson alone."""
    own = f"mlnotes.course.{lesson.name.replace('-', '_')}."
    used = {other for module in FILES if module.startswith(own) for other in imported_by(module)}
    inside = {module for module in used if module.startswith("mlnotes.course.")}
    assert {m for m in inside if not f"{m}.".startswith((own, "mlnotes.course._shared."))} == set()
