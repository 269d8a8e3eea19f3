"""Slips in block syntax, which PyMdown would pass on as stray text or an endless caption."""

import difflib
import re
from xml.etree.ElementTree import Element

from essaylab.errors import MarkupError
from essaylab.render.kinds import BLOCKS
from essaylab.render.survey import Survey

_OPENING = re.compile(r"^ */{3,} *([\w-]+) *(.*)", re.MULTILINE)


def report_slips(survey: Survey, root: Element) -> None:
    page = survey.page
    for element in root.iter():
        if opening := element.attrib.pop("unclosed", None):
            with page.at(opening):
                slashes = opening.partition(" ")[0]
                raise MarkupError(
                    f"This block never ends. Close it with a line of just `{slashes}`."
                )
        if element.tag == "p" and (match := _OPENING.search(element.text or "")):
            with page.at(match[0]):
                _refuse_opening(match[1], match[2], survey)
        if name := element.attrib.pop("el-block", ""):
            line = element.findtext("p", "").partition("\n")[0]
            if (option := line.partition(":")[0]) in BLOCKS[name].options and option != line:
                with page.at(line.partition("\x02")[0]):
                    raise MarkupError(
                        f"The option `{option}` reads as text here. Put it right under the "
                        "block's first line, indented by four spaces."
                    )


def _refuse_opening(name: str, rest: str, survey: Survey) -> None:
    """A line of a `///` comment can start with a block's name too, so more must point to one."""
    names_a_lab = not set(re.findall(r"^\W*(\w+)", rest)).isdisjoint(survey.names)
    meant = rest.startswith("|") or names_a_lab
    row = BLOCKS[name.lower()] if name.lower() in survey.blocks else None
    if row and (meant or row.argument or (not rest and (survey.labs or row.lab != "always"))):
        raise MarkupError(
            f"Can't read this block. Write `/// {name} | ...`, then any options "
            f"({', '.join(row.options)}) as YAML indented by four spaces. Quote a value "
            "that holds a colon."
        )
    close = difflib.get_close_matches(name.lower(), BLOCKS, 1, 0.8)
    ended = re.search(r"(?m)^[ >]*/{3,} *$", survey.page.source)
    if close and not row and ((meant and survey.labs) or (ended and rest[:1] in ("|", ""))):
        raise MarkupError(f"There is no block `{name}`. Did you mean `{close[0]}`?")
    if ended and survey.anything and rest.startswith("|"):
        raise MarkupError(f"There is no block `{name}`. Choose from: {', '.join(BLOCKS)}.")
