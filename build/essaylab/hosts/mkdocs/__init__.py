"""MkDocs: the plugin, and its preview."""

import logging

from essaylab.errors import log

log.parent = logging.getLogger("mkdocs.plugins")  # for MkDocs' format, --quiet and --strict
