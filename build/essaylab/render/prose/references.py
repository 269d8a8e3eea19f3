"""Numbers for a page's figures, tables, equations, statements and sections, and the links to them."""

import difflib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from markupsafe import Markup

from essaylab.errors import MarkupError
from essaylab.render.html import macro
from essaylab.render.page import Page, Target
from essaylab.render.prose.works.syntax import KINDS

Form: TypeAlias = Literal["noun", "number", "bracketed"]  # "Figure 2", "2" or "(2)"
Medium: TypeAlias = Literal["text", "button", "formula", "speech"]  # a button can hold no link


class Wish(NamedTuple):
    """A reference. It is to a `kind` of thing, or to whatever has that name."""

    kind: str
    name: str
    form: Form
    medium: Medium = "text"

    @property
    def written(self) -> str:
        return f"{self.kind}:{self.name}" if self.kind else self.name

    @property
    def last_word(self) -> str:
        return slug(self.name).rpartition(":")[2]

    def among(self, targets: Mapping[str, Target], *, labelled: bool) -> list[Target]:
        """Those that it could mean, by the labels that authors gave, or else by their other names."""
        kinds = [self.kind] if self.kind else KINDS
        keys = [_key(kind, self.name) for kind in kinds]
        found = [(key, targets[key]) for key in keys if key in targets]
        if not labelled:
            return [each for key, each in found if self.kind or key == self.name]
        given = [each for _, each in found if each.labelled]
        return [each for each in given if self.form == "bracketed" and each.kind == "eq"] or given

    def html(
        self, target: Target, page_url: str = "", where: str = "", preview: str = ""
    ) -> Markup:
        """`where` names the target's page, if its number doesn't."""
        text = f"“{target.title}”" if not target.number else target.number
        if target.number and self.form == "noun":
            text = f"{target.noun}\xa0{text}"
        elif target.number and self.form == "bracketed":
            text = f"({text})"
        parts = {"text": text, "href": f"{page_url}#{target.anchor}", "preview": preview}
        return macro("page", "reference", medium=self.medium, where=where, **parts)


def _key(kind: str, name: str) -> str:
    return f"{kind}:{slug(name).removeprefix(kind + ':')}"


def slug(label: str) -> str:
    return re.sub(r"\s+", "-", label.strip())


def only(wish: Wish, found: Sequence[tuple[str, Target]]) -> None:
    """Refuse a reference with several targets. Each comes with its page's name."""
    if len(found) > 1:
        listed = " and ".join(f"{each.noun} {each.number} in {page}" for page, each in found[:4])
        raise MarkupError(f"`{wish.written}` could mean {listed}. Give them different labels.")


def missing(wish: Wish, pages: Sequence[Page]) -> MarkupError:
    known = {key for page in pages for key, each in page.targets.items() if each.labelled}
    known.update(key for key in pages[0].targets if not key.startswith("sec:"))
    alike = [key for key in sorted(known) if key.startswith(f"{wish.kind}:")] or sorted(known)
    by_word = {key.rpartition(":")[2]: key for key in alike}
    close = difflib.get_close_matches(wish.last_word, by_word, 1)
    fix = (
        f"Did you mean `{by_word[close[0]]}`?" if close else "Give its target that `id` or \\label."
    )
    return MarkupError(f"Nothing is labelled `{wish.written}`. {fix}")


def refuse_wishes(page: Page) -> None:
    """For a text that has no other pages."""
    for wish, snippet, earlier in page.wishes:
        with page.at(snippet, earlier):
            raise missing(wish, [page])


class References:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._counts: Counter[str] = Counter()

    def count(self, counter: str) -> str:
        self._counts[counter] += 1
        return f"{self.page.chapter}.{self._counts[counter]}".lstrip(".")

    def add(self, target: Target, label: str, *others: str) -> None:
        """An author's `label` must be the only one of its kind. Of `others`, the first holds."""
        targets = self.page.targets
        if label:
            key = _key(target.kind, label)
            if key in targets and targets[key].labelled:
                nouns = {"eq": "equations", "thm": "statements"}
                things = nouns.get(target.kind, target.noun.lower() + "s")
                raise MarkupError(f"Two {things} are labelled `{label}`. Rename one.")
            targets[key] = target._replace(labelled=True)
        for name in filter(None, [*others, label.partition(":")[2]]):  # `lem:x` is @thm:x too
            targets.setdefault(_key(target.kind, name), target)

    def link(self, wish: Wish, snippet: str, earlier: int) -> Markup:
        """If the page lacks its target, a mark that site/chapters.py replaces."""
        targets = self.page.targets
        if found := wish.among(targets, labelled=True) or wish.among(targets, labelled=False):
            only(wish, [(self.page.label, each) for each in found])
            return wish.html(found[0])
        self.page.wishes.append((wish, snippet, earlier))
        return Markup(f"<!--el-wish {len(self.page.wishes) - 1}-->")
