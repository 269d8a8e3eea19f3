"""One Markdown page while it is rendered: its source, its labs and what its views want of them."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from essaylab.errors import BuildError, SetupError
from essaylab.project.built import BuiltLab
from essaylab.project.project import Project
from essaylab.project.sources import choices
from essaylab.project.wants import Wants
from essaylab.render.views.still.first_frames import Still

_KINDS = {
    "columns": "a dict of columns, for a table or a figure",
    "list": "a list or an array",
    "value": "a number, a text or a date",
    "boolean": "a boolean",
}


class MarkupError(Exception):
    """A fault in the Markdown. `Page.at` adds its place."""


class Page:
    def __init__(self, path: Path, source: str, meta: Mapping[str, Any], project: Project) -> None:
        self.path = path
        self.label = project.folder(path.parent).finder.label(path) or path.name
        self.source = source
        self.meta = meta
        self.project = project
        self.errors: dict[str, None] = {}  # each message once, in order
        self.labs: dict[str, BuiltLab] = {}
        self.wants: dict[str, Wants] = {}
        self.figures: dict[str, dict[str, Any]] = {}
        self.frames: dict[str, dict[str, Any]] = {}
        self.has_math = False
        self.title = str(meta.get("title") or "")  # its own, where a menu may have another
        self.subtitle = str(meta.get("subtitle") or "")  # which a host may then take from `meta`
        self.essay = False  # whether it has that layout
        self.cover: Still | None = None  # its first figure
        self._broken: dict[str, BuildError] = {}

    @property
    def beside_labs(self) -> bool:
        return bool(self.project.folder(self.path.parent).names())

    def switch(self, name: str, default: bool) -> bool:
        """A true-or-false setting in the front matter."""
        value = self.meta.get(name, default)
        with self.at(f"{name}:"):
            if not isinstance(value, bool) and self.beside_labs:  # elsewhere it may not be ours
                raise MarkupError(
                    f"`{name}` is {value!r}. Write `{name}: true` or `{name}: false`."
                )
        return value is not False

    def line_of(self, snippet: str, earlier: int = 0) -> int:
        """The line of `snippet`, however it is spaced, after `earlier` uses outside code examples."""
        prose = re.sub(
            r"^[ >]*(```+|~~~+).*?^[ >]*\1|``[^\n]+?``|(?<!\S)`[^=`\s][^`\n]*`",
            lambda code: "\n" * code[0].count("\n"),
            self.source,
            flags=re.DOTALL | re.MULTILINE,
        )
        pattern = r"[\s>]*".join(map(re.escape, snippet.split()[:40]))
        whole = list(re.finditer(pattern + r"(?!\.?\w|(?<=[a-z]) *\|)", prose))
        matches = whole or list(re.finditer(pattern, prose))
        return prose.count("\n", 0, matches[: earlier + 1][-1].start()) + 1 if matches else 1

    @contextlib.contextmanager
    def at(self, snippet: str, earlier: int = 0) -> Iterator[None]:
        """Collect a fault in what `snippet` asks for, so that one build reports them all."""
        try:
            yield
        except MarkupError as error:
            self.errors.setdefault(f"{self.label}:{self.line_of(snippet, earlier)}: {error}")
        except SetupError:
            raise
        except BuildError as error:
            self.errors.setdefault(error.message)

    def lab(self, name: str) -> BuiltLab:
        if name in self._broken:
            raise self._broken[name]
        if name not in self.labs:
            try:
                built = self.project.lab(self.path.parent, name)
                if built is None:
                    known = self.project.folder(self.path.parent).names()
                    raise MarkupError(
                        f"There is no lab `{name}`: no `@lab` function of that name is in a .py "
                        f"file beside this page. {choices(name, known)}"
                    )
                built.kinds  # noqa: B018  (runs the lab, so that its faults show first and once)
            except BuildError as error:
                self._broken[name] = error
                raise
            self.labs[name] = built
            self.wants[name] = Wants()
            self.figures[name] = {}
        return self.labs[name]

    def result(self, lab: str, name: str, what: str, *kinds: str) -> None:
        """Check that `lab` has a result `name` of one of `kinds`; `what` describes those."""
        known = [key for key, kind in self.lab(lab).kinds.items() if kind in kinds]
        if name not in known:
            other = _KINDS.get(self.labs[lab].kinds.get(name, ""))
            note = f": that one is {other}" if other else ""
            raise MarkupError(
                f"The lab `{lab}` has no {what} `{name}`{note}. {choices(name, known)}"
            )
