"""What a site's pages show of its labs, which is what a build checks."""

import contextlib
from collections.abc import Iterable

from essaylab.errors import BuildError
from essaylab.project import checks
from essaylab.project.copies import Runners
from essaylab.project.crew import Crew, cores
from essaylab.project.verdict import Verdict
from essaylab.project.wants import Wants
from essaylab.render.page import Page


def verdicts(pages: Iterable[Page]) -> list[Verdict]:
    """One for each lab, however many pages show it."""
    labs, wants = {}, dict[str, Wants]()
    for page in pages:
        for name, lab in page.labs.items():
            labs[lab.key] = lab
            wants.setdefault(lab.key, Wants()).add(**page.wants[name].groups)
    return [Verdict(lab, wants[key].groups) for key, lab in labs.items()]


def check(pages: Iterable[Page], runners: Runners) -> None:
    """Closes the `runners`, since checks open files of the library that no visit needs."""
    found = verdicts(pages)
    with contextlib.closing(runners):
        checks.check(found, Crew(runners, cores()))
    if messages := [text for each in found for text in each.findings.values()]:
        raise BuildError("\n".join(messages))
