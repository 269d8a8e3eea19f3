"""One Markdown page while it is rendered: its source, its labs and what its views want of them."""

import contextlib
import functools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from essaylab.errors import BuildError, MarkupError, SetupError
from essaylab.project.built import BuiltLab
from essaylab.project.manuscript import read_text
from essaylab.project.project import Project
from essaylab.project.sources import choices
from essaylab.project.wants import Wants
from essaylab.render.views.still.first_frames import Still

if TYPE_CHECKING:
    from essaylab.render.prose.references import Wish

_KINDS = {
    "columns": "a dict of columns, for a table or a figure",
    "list": "a list or an array",
    "value": "a number, a text or a date",
    "boolean": "a boolean",
}


class Target(NamedTuple):
    """What a reference can point to."""

    kind: str
    anchor: str
    noun: str
    number: str
    title: str = ""  # which stands for it if it has no number
    labelled: bool = False  # by its author, and not by its lab's name or its heading's words


class Page:
    def __init__(self, path: Path, source: str, meta: Mapping[str, Any], project: Project) -> None:
        self.path = path
        self.project = project
        self.label = self.label_of(path)
        self.source = source
        self.meta = meta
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
        self.targets: dict[str, Target] = {}  # by KIND:NAME
        self.wishes: list[tuple[Wish, str, int]] = []  # for other pages' targets, with their places
        self.papers: set[Path] = set()  # the preambles, bibliographies and styles that it read
        self._originals: dict[str, list[str]] = {}
        self._broken: dict[str, BuildError] = {}

    def label_of(self, path: Path) -> str:
        return self.project.folder(self.path.parent).finder.label(path) or path.name

    def read(self, path: Path) -> str:
        self.papers.add(path)
        return read_text(path, self.label_of(path))

    @property
    def chapter(self) -> str:
        """What goes before its numbers. Other tools may give that setting a title."""
        given = str(self.meta.get("chapter", ""))
        return given if re.fullmatch(r"\d+|[A-Z]", given) else ""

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

    def rewritten(self, snippet: str, original: str) -> None:
        """Say that the next `snippet` isn't in the source, which has `original` in its place."""
        self._originals.setdefault(snippet, []).append(original)

    def line_of(self, snippet: str, earlier: int = 0) -> int:
        """The line of `snippet`, however it is spaced, after `earlier` uses outside code examples.

        With an `earlier` of -1, it is that of the last use.
        """
        if originals := self._originals.get(snippet):
            snippet = (originals[: earlier + 1] or originals)[-1]
            earlier = originals[:earlier].count(snippet)
        pattern = r"[\s>]*".join(map(re.escape, snippet.split()[:40]))
        whole = pattern + r"(?!\.?\w|(?<=[a-z]) *\|)"
        for text, wanted in ((self._prose, whole), (self._prose, pattern), (self.source, pattern)):
            if matches := list(re.finditer(wanted, text)):
                return text.count("\n", 0, (matches[: earlier + 1] or matches)[-1].start()) + 1
        return 1

    @functools.cached_property
    def _prose(self) -> str:
        return re.sub(
            r"^[ >]*(```+|~~~+).*?^[ >]*\1|``[^\n]+?``|(?<!\S)`[^=`\s][^`\n]*`",
            lambda code: "\n" * code[0].count("\n"),
            self.source,
            flags=re.DOTALL | re.MULTILINE,
        )

    def placed(self, error: MarkupError, snippet: str, earlier: int) -> str:
        return f"{self.label}:{self.line_of(snippet, earlier)}: {error}"

    @contextlib.contextmanager
    def at(self, snippet: str, earlier: int = 0) -> Iterator[None]:
        """Collect a fault in what `snippet` asks for, so that one build reports them all."""
        try:
            yield
        except MarkupError as error:
            self.errors.setdefault(self.placed(error, snippet, earlier))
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


def paths_in(page: Page, setting: str) -> list[Path]:
    """The files that its front matter names, as Pandoc's does."""
    given = page.meta.get(setting) or []
    names = given if isinstance(given, list) else [given]
    return [page.path.parent / name for name in names if isinstance(name, str)]
