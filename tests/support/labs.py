"""Loading the essays' labs natively, as a build does."""

import functools
from pathlib import Path

from essaylab.project.imports import Finder
from essaylab.project.sources import Folder
from essaylab.session.session import Session

ROOT = Path(__file__).parents[2]


@functools.cache
def load_lab(essay, name):
    folder = ROOT / "docs" / essay
    session = Session()
    session.open(**Folder(folder, Finder([folder, ROOT], [ROOT])).source(name).native())
    with session.workspace:
        return session.runner(name).lab
