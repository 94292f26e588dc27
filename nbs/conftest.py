"""Collect notebook cells as pytest tests.

A cell that starts with `#| test: name` is the test `name`. A notebook's cells run in order, in one namespace. A cell
with the directive `#| slow` carries the marker `slow`, and `-m "not slow"` neither selects nor runs it. Cells with
`#| eval: false` run under papermill only.

It is a collection error for a cell to assert without a test name, or for two cells of a notebook to have one name.
"""

import ast
import json
import linecache
import os
import re
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

os.environ.setdefault("MPLBACKEND", "Agg")
ASSERTION_FUNCTION = re.compile(r"(.*\.)?(raises|assert_\w+)")


def parse_directives(source: str) -> dict[str, str]:
    """Return the `#| key: value` lines of a cell's `source`. A key with no value maps to the empty string."""
    return dict(re.findall(r"^#\| *(\w+):? *(.*)$", source, re.MULTILINE))


def has_top_level_assertion(node: ast.AST) -> bool:
    """Return whether `node` has an `assert`, or calls `raises` or `assert_*`, outside any function or class."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef):
        return False
    if isinstance(node, ast.Assert):
        return True
    if isinstance(node, ast.Call) and ASSERTION_FUNCTION.fullmatch(ast.unparse(node.func)):
        return True
    return any(map(has_top_level_assertion, ast.iter_child_nodes(node)))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """Collect `file_path` under `parent` if it is a notebook."""
    return Notebook.from_parent(parent, path=file_path) if file_path.suffix == ".ipynb" else None


class Notebook(pytest.File):
    """A notebook, with the namespace that its cells share."""

    def collect(self) -> Iterator[pytest.Item]:
        """Yield one item for each test cell."""
        cells = json.loads(self.path.read_text(encoding="utf-8"))["cells"]
        sources = {index: "".join(cell["source"]) for index, cell in enumerate(cells) if cell["cell_type"] == "code"}
        directives = {index: parse_directives(source) for index, source in sources.items()}
        sources = {index: source for index, source in sources.items() if directives[index].get("eval") != "false"}
        self.validate_test_names(sources)
        if "not slow" in self.config.option.markexpr:
            sources = {index: source for index, source in sources.items() if "slow" not in directives[index]}
        self.pending_sources = sources
        test_indices = [index for index in sources if "test" in directives[index]]
        for index in test_indices:
            # The last test also runs the cells after it, so that a broken figure fails.
            last_index = len(cells) if index == test_indices[-1] else index
            item = TestCell.from_parent(self, name=directives[index]["test"], last_index=last_index)
            if "slow" in directives[index]:
                item.add_marker("slow")
            yield item

    def validate_test_names(self, sources: dict[int, str]) -> None:
        """Raise `CollectError` if a test among `sources`, which are keyed by cell index, has no name of its own."""
        index_by_name: dict[str, int] = {}
        errors = []
        for index, source in sources.items():
            directives = parse_directives(source)
            name = directives.get("test")
            if name is None:
                if "export" not in directives and has_top_level_assertion(ast.parse(source)):
                    errors.append(f"cell {index} asserts, but has no `#| test: name` directive")
            elif not name.isidentifier():
                errors.append(f"cell {index} has the test name {name!r}, which is not an identifier")
            elif name in index_by_name:
                errors.append(f"cells {index_by_name[name]} and {index} have the same test name, {name}")
            else:
                index_by_name[name] = index
        if errors:
            raise self.CollectError("\n".join(f"{self.nodeid}: {error}" for error in errors))

    def setup(self) -> None:
        """Create the namespace as a module, so that dataclasses and pickling find the cells' definitions."""
        self.namespace = sys.modules[self.nodeid] = types.ModuleType(self.nodeid)

    def teardown(self) -> None:
        """Release the namespace and any open figures, and restore the package's own detector back ends."""
        if backend := sys.modules.get("cora_nb.detection.backend"):
            # A notebook's copy of a back end registers itself under the same name as the exported class.
            for subclass in backend.DetectorBackend.__subclasses__():
                if subclass.__module__.startswith("cora_nb."):
                    backend.BACKEND_TYPES[subclass.name] = subclass
        del sys.modules[self.nodeid], self.namespace
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    def run_cells(self, last_index: int) -> None:
        """Run the cells up to and including `last_index` that have not run yet."""
        for index in [index for index in self.pending_sources if index <= last_index]:
            source, name = self.pending_sources.pop(index), f"{self.nodeid}:cell{index}"
            linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
            exec(compile(source, name, "exec"), vars(self.namespace))


class TestCell(pytest.Item):
    """A test cell. Running it first runs the earlier cells of its notebook."""

    def __init__(self, *, last_index: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.last_index = last_index

    def runtest(self) -> None:
        """Run the notebook as far as this cell."""
        self.parent.run_cells(self.last_index)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """Return the traceback without this file's frames."""
        excinfo.traceback = excinfo.traceback.cut(path=Path(__file__))[2:] or excinfo.traceback
        return excinfo.getrepr(style="short")

    def reportinfo(self) -> tuple[Path, int, str]:
        """Return the location that pytest prints."""
        return self.path, 0, self.nodeid
