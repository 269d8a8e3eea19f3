"""Reading Zensical's configuration, and changing what would make a site stale or ask other hosts."""

import secrets
from pathlib import Path
from typing import Any

import yaml
from pathspec import GitIgnoreSpec

from essaylab.errors import BuildError
from essaylab.hosts import material
from essaylab.pack.assets import Assets
from essaylab.site.host import Site
from essaylab.site.options import read_options


def allow_relative(root: Path) -> None:
    """Teach Zensical MkDocs' `!relative $config_dir`, which our own mkdocs.yml has."""

    def construct(_: Any, node: Any) -> str:
        if not node.value.startswith("$config_dir"):
            raise BuildError(f"Zensical can't read `!relative {node.value}`. Start at $config_dir.")
        return str(root) + str(node.value.removeprefix("$config_dir"))

    yaml.add_constructor("!relative", construct, yaml.Loader)


def own_options(plugins: Any, file: Path) -> dict[str, Any]:
    """From the settings as they are written, since Zensical drops plugins that it doesn't know."""
    for entry in plugins if isinstance(plugins, list) else [plugins or {}]:
        if "essaylab" in (named := entry if isinstance(entry, dict) else {entry: {}}):
            options = dict(named["essaylab"] or {})
            if options.pop("enabled", True):
                return options
    raise BuildError(f"{file} doesn't use essaylab. Add `- essaylab` under `plugins`.")


def site_of(config: dict[str, Any], options: dict[str, Any], file: Path, output: Path) -> Site:
    hidden = f"{config['exclude_docs'] or ''}\n{config['draft_docs'] or ''}".splitlines()
    variant = "modern" if config["theme"]["variant"] == "modern" else "classic"
    return Site(
        file,
        file.parent / config["docs_dir"],
        output,
        config["site_name"],
        config["site_url"],
        config["extra_css"],
        GitIgnoreSpec.from_lines(hidden).match_file,
        material.theme("zensical-ui", config["theme"], variant, respelt=False),
        read_options(options, file),
    )


def adjust(config: dict[str, Any], assets: Assets) -> None:
    config["mdx_configs_hash"] = secrets.randbits(62)  # or it would reuse pages whose labs changed
    config["markdown_extensions"] = [e for e in config["markdown_extensions"] if e != "essaylab"]
    config["plugins"]["minify"]["config"]["minify_html"] = False  # we have yet to read the pages
    if not config["theme"]["font_explicit"]:
        config["theme"]["font"] = False
    for script in config["extra"]["polyfills"]:
        if "unpkg.com/iframe-worker" in script["path"]:
            script["path"] = material.search_shim(assets)
