"""BibTeX's fields as text. Formulas and addresses are kept from the reader, which would alter them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from essaylab.errors import BuildError
from essaylab.render.prose.dollars import source_of, split_formulas
from essaylab.render.prose.tex.reading import INSIDE
from essaylab.render.prose.works.library import Entry, ask
from essaylab.render.prose.works.tokens import Tokens, without_tokens

ADDRESSES = ("doi", "url", "eprint")
_TEXTS = """
    address archiveprefix author booktitle booksubtitle chapter date day edition editor eprinttype
    eventtitle howpublished institution isbn issn issue journal journaltitle location month note
    number organization pages publisher school series shorttitle subtitle title translator type
    urldate version volume year
"""
_APART = re.compile(
    rf"\\(?:url|path|doi)\{{(?P<url>{INSIDE})\}}|\\href\{{(?P<href>{INSIDE})\}}"
    rf"|\$(?P<dollars>(?:\\.|[^$\\])+)\$|\\\((?P<round>.+?)\\\)|\\ensuremath\{{(?P<tex>{INSIDE})\}}"
    r"|(?P<address>https?://(?:[^\s{}]|\{\\?\W\})*[^\s{}.,;)])|(?P<sign>[<>$%&#])|\\.",
    re.DOTALL,
)
_KEPT_LOWER = re.compile(r"(?<![^\s(-])(?<!\\[a-zA-Z] )\{([a-z][^{}\\]*)\}")


def address(written: str) -> str:
    """Exports escape TeX's special characters even in addresses, in several ways."""
    written = re.sub(r"^\s*\\url\{(.*)\}\s*$", r"\1", written)
    written = re.sub(r"\\textasciitilde\b\s*", "~", written)
    written = re.sub(r"\\textunderscore\b\s*", "_", written)
    return re.sub(r"\\(?=[_%&#$~])|[{}]", "", written).strip()


def read(entries: Sequence[Entry], preamble: str, tokens: Tokens) -> list[dict[str, Any]]:
    """Each one's fields. `preamble` defines commands, such as a journal's name."""
    if not entries:
        return []
    wanted, written = set(_TEXTS.split()), [f"@preamble{{{{{preamble}}}}}"]
    for count, entry in enumerate(entries):
        fields = (
            f"{name}={{{_guarded(name, value, entry.place, tokens)}}}"
            for name, value in entry.fields.items()
            if name in wanted
        )
        written.append(f"@misc{{w{count},{','.join(fields)}}}")
    answer = ask("read", text="\n".join(written))
    found = {each["key"]: each["fields"] for each in answer["entries"] if each["input"]}
    result = []
    for count, entry in enumerate(entries):
        if f"w{count}" not in found:
            raise BuildError(f"{entry.place}: The TeX in `{entry.key}` can't be read. Mend it.")
        own = {name: address(entry.fields[name]) for name in ADDRESSES if name in entry.fields}
        result.append(_finished(found[f"w{count}"], entry, tokens) | own)
    return result


def _guarded(name: str, value: str, place: str, tokens: Tokens) -> str:
    def apart(match: re.Match[str]) -> str:
        kind = match.lastgroup
        if kind is None:
            return match[0]
        if kind == "sign":
            return tokens.text(match[0]) if match[0] in "<>" else "\\" + match[0]
        if kind == "href":
            return ""  # its text follows
        if kind in ("url", "address"):
            make = tokens.doi if match[0].startswith(r"\doi") else tokens.address
            return make(address(match[kind]))
        if re.fullmatch(r"\\[{}]", match[kind]):  # Google Scholar's way to protect capitals
            return ""
        return tokens.formula(match[kind], place)

    value = _APART.sub(apart, " ".join(without_tokens(value).split()))
    return _KEPT_LOWER.sub("\ue002\\1\ue003", value) if name.endswith("title") else value


def _finished(value: Any, entry: Entry, tokens: Tokens) -> Any:
    if isinstance(value, dict):
        return {name: _finished(each, entry, tokens) for name, each in value.items()}
    if isinstance(value, list):
        return [_finished(each, entry, tokens) for each in value]
    if not isinstance(value, str):
        return value
    if unknown := re.search("\ue004(.*?)\ue005", value):
        raise BuildError(
            f"{entry.place}: `{entry.key}` has {unknown[1]}, which isn't defined. Write it out, or "
            f'define it: @preamble{{"\\newcommand{{{unknown[1]}}}{{...}}"}}.'
        )
    # Zotero escapes a title's TeX, so its formulas show only now.
    parts = split_formulas(re.sub(r"</?(?:code|p|br|ul|li|blockquote)>", " ", value))
    for k in range(1, len(parts), 2):
        parts[k] = tokens.formula(without_tokens(source_of(parts[k])), entry.place)
    text = "".join(parts).replace("\ue002", '<span class="nocase">').replace("\ue003", "</span>")
    text = re.sub("ı(?=[\u0300-\u036f])", "i", " ".join(text.split(" ")))
    return unicodedata.normalize("NFC", re.sub(" +", " ", text).strip())
