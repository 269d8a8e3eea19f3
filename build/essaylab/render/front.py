"""What a page's front matter asks for: its layout, its byline and its contents."""

import difflib
import html
from typing import Any, NamedTuple

from markdown import Markdown
from markupsafe import Markup

from essaylab.errors import MarkupError
from essaylab.render.html import macro
from essaylab.render.page import Page

_LAYOUTS = ("essay", "docs")


class Credits(NamedTuple):
    subtitle: str
    authors: list[str]
    date: str


def is_essay(page: Page) -> bool:
    """Other tools read `layout` too, so only a near miss of ours is a fault."""
    asked = str(page.meta.get("layout", ""))
    with page.at("layout:"):
        close = difflib.get_close_matches(asked.lower(), _LAYOUTS, 1, 0.7)
        if page.labs and close and asked not in _LAYOUTS:
            raise MarkupError(f"`layout` is {asked!r}. Write `layout: {close[0]}`.")
    return asked == "essay" or (asked != "docs" and bool(page.labs) and not is_post(page))


def is_post(page: Page) -> bool:
    """A blog's posts have a layout and a byline of their own."""
    return bool(page.meta.get("template") == "blog-post.html")


def credits_of(page: Page) -> Credits:
    given = page.meta.get("authors") or page.meta.get("author") or []
    authors = [
        str(each.get("name", "")) if isinstance(each, dict) else str(each)
        for each in (given if isinstance(given, list) else [given])
    ]
    date = page.meta.get("date", "")
    if hasattr(date, "strftime"):
        date = f"{date.day} {date:%B %Y}"
    date = date if isinstance(date, str | int) else ""
    return Credits(page.subtitle, authors, str(date))


def first_heading(md: Markdown) -> str:
    tokens: list[Any] = getattr(md, "toc_tokens", [])
    return next((html.unescape(each["name"]) for each in tokens if each["level"] == 1), "")


def contents(md: Markdown, has_references: bool) -> Markup:
    sections: list[Any] = getattr(md, "toc_tokens", [])
    if len(sections) == 1 and sections[0]["level"] == 1:
        sections = sections[0]["children"]
    entries = [(each["id"], Markup(each["name"])) for each in sections]  # which Markdown escaped
    entries += [("cited-works", Markup("References"))] * has_references
    return macro("page", "contents", entries=entries) if len(entries) > 1 else Markup()
