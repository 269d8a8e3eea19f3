"""What a site's pages show of its labs, which is what a build checks."""

import contextlib
from collections.abc import Iterable

from essaylab.errors import BuildError
from essaylab.render.page import Page
from essaylab.render.wants import Wants
from essaylab.run.checks import Checks, Verdict, cores
from essaylab.run.copies import Runners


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
    checks = Checks(verdicts(pages), runners, cores())
    with contextlib.closing(runners):
        checks.run()
    if messages := [text for each in checks.verdicts for text in each.findings.values()]:
        raise BuildError("\n".join(messages))
