"""The service worker that keeps a hosted site readable without a network."""

import json
from pathlib import Path

from essaylab.errors import log
from essaylab.pack import cache
from essaylab.pack.assets import FOLDER, MOST_FILE_BYTES
from essaylab.site.single_file import COPY

SERVICE_WORKER = "essaylab-offline.js"
_NOT_READ = (".map", ".gz")


def write_service_worker(site: Path, code: str) -> None:
    """List the built site's files for the worker. Any change to one of them changes the worker."""
    files = {path.relative_to(site).as_posix(): path for path in sorted(site.rglob("*"))}
    sizes = {
        name: path.stat().st_size for name, path in files.items() if path.is_file() and _read(name)
    }
    # These are the author's own, such as a video, and aren't forced on every reader.
    large = [name for name, size in sizes.items() if size > MOST_FILE_BYTES]
    for name in large:
        log.info(f"essaylab: {name} passes {MOST_FILE_BYTES >> 20} MiB, so it isn't kept offline")
        del sizes[name]
    undated = [files[name] for name in sizes if files[name].name != "sitemap.xml"]
    site_data = {"version": cache.key(sizes, large, *undated), "sizes": sizes, "large": large}
    (site / SERVICE_WORKER).write_text(f"const SITE={json.dumps(site_data)};\n{code}", "utf-8")


def _read(name: str) -> bool:
    """Whether a hosted page may ask for the file."""
    return not (
        name.endswith(_NOT_READ)
        or name == SERVICE_WORKER
        or name.startswith(f"{FOLDER}/{COPY}-")
        or any(part.startswith(".") for part in name.split("/"))
    )
