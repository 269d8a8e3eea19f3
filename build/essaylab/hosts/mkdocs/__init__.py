"""MkDocs: the plugin, and its preview."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from logging.handlers import BufferingHandler

from essaylab.errors import log

log.parent = logging.getLogger("mkdocs.plugins")  # for MkDocs' format, --quiet and --strict


@contextlib.contextmanager
def overhearing(level: int) -> Iterator[list[logging.LogRecord]]:
    """What MkDocs and its plugins log meanwhile."""
    handler = BufferingHandler(sys.maxsize)
    handler.setLevel(level)
    logging.getLogger("mkdocs").addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger("mkdocs").removeHandler(handler)
