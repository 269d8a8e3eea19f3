"""Converting one small page in this process, with one Pyodide for all the tests that need it."""

import atexit
import functools
import html
import re
import textwrap
from typing import NamedTuple

import markdown
from mkdocs.utils import meta

from essaylab.project.checks import check
from essaylab.project.copies import Runners
from essaylab.project.crew import Crew
from essaylab.project.project import Project
from essaylab.render.extension import PageExtension
from essaylab.render.page import Page
from essaylab.render.prose.references import refuse_wishes
from essaylab.site.shown import verdicts
from support.projects import write

IMPORTS = "from typing import Annotated\nimport numpy as np\nfrom essaylab import *\n"

WAVE = """
@lab
def wave(frequency: Annotated[float, Slider(1, 10)] = 2.0):
    x = np.linspace(0, 1, 5)
    return {"curve": {"x": x, "y": frequency * x}, "half": frequency / 2, "slow": frequency < 5,
            "fast": frequency > 5}

wave.preset("top", "Fastest", frequency=10)

@wave.figure("A line of slope {frequency}.")
def plot(fig, view):
    fig.line("x", "y", source=view["curve"])
"""


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


class Converted(NamedTuple):
    html: str
    page: Page

    @property
    def text(self):
        assert not self.page.errors
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", self.html)).split(" ")).strip()

    @property
    def words(self):
        """As it reads, with each formula as its TeX between dollar signs, and single spaces."""
        assert not self.page.errors
        formula = r'(?s)<span class="katex(?:-display)?">.*?<annotation [^>]*>(.*?)</.*?<!--tex-->'
        return words(re.sub(formula, r"$\1$", self.html))

    @property
    def error(self):
        (message,) = self.page.errors
        return message

    def checked(self):
        """What a build's checks find in the labs that the page shows."""
        assert not self.page.errors
        check(found := verdicts([self.page]), Crew(runners(), 1))
        return "\n".join(text for each in found for text in each.findings.values())

    @property
    def formulas(self):
        """The TeX that KaTeX was given."""
        assert not self.page.errors
        found = re.findall(r"<annotation [^>]*>(.*?)</annotation>", self.html, re.DOTALL)
        return [" ".join(html.unescape(tex).split()) for tex in found]


@functools.cache
def runners():
    atexit.register((shared := Runners()).close)
    return shared


def lab_file(code):
    """`code` from line 4 on, under the usual imports."""
    return IMPORTS + textwrap.dedent(code).lstrip("\n")


def project(folder, files, **options):
    return Project(write(folder, files), folder / "docs", runners(), **options)


def convert(folder, text, labs=None, files=None, extensions=(), **options):
    """Convert `text` as docs/index.md, with `labs` in docs/labs.py and further `files`."""
    code = {"docs/labs.py": lab_file(labs)} if labs else {}
    site = project(folder, {"docs/index.md": text} | code | (files or {}), **options)
    source = (folder / "docs/index.md").read_text("utf-8-sig")
    body, front = meta.get_data(source)
    page = Page(folder / "docs/index.md", source, front, site)
    extensions = ["toc", "tables", "fenced_code", *extensions, PageExtension(page)]
    converted = markdown.markdown(body, extensions=extensions)
    refuse_wishes(page)
    return Converted(converted, page)
