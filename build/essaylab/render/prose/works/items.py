"""Works as the CSL processor takes them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from essaylab.render.prose.dollars import source_of, split_formulas
from essaylab.render.prose.works import fields as tex_fields
from essaylab.render.prose.works.library import Entry
from essaylab.render.prose.works.tokens import OTHERS, Tokens, without_tokens

_TYPES = {
    "article-journal": "article",
    "book": "book mvbook collection proceedings reference manual",
    "chapter": "inbook incollection bookinbook inreference",
    "paper-conference": "inproceedings conference",
    "thesis": "thesis phdthesis mastersthesis",
    "report": "report techreport",
    "manuscript": "unpublished",
    "webpage": "online electronic www",
    "pamphlet": "booklet",
    **{name: name for name in ("dataset", "software", "patent", "standard")},
}
_TYPE_OF = {kind: name for name, kinds in _TYPES.items() for kind in kinds.split()}
_GENRES = {"phdthesis": "PhD thesis", "mastersthesis": "Master’s thesis", "phd": "PhD thesis"}
_GENRES |= {"mathesis": "Master’s thesis"}
# Each variable, and the fields that it may come from, the best first.
_SOURCES = {
    "title-short": "shorttitle",
    "container-title": "journaltitle journal booktitle",
    "collection-title": "series",
    "event-title": "eventtitle",
    "publisher": "publisher school institution organization howpublished",
    "publisher-place": "location address",
    "chapter-number": "chapter",
    "page": "pages",
    "ISBN": "isbn",
    "ISSN": "issn",
    **{name: name for name in ("volume", "edition", "version", "note")},
}
_ARCHIVES = {
    "arxiv": "https://arxiv.org/abs/",
    "pubmed": "https://pubmed.ncbi.nlm.nih.gov/",
    "jstor": "https://www.jstor.org/stable/",
    "hdl": "https://hdl.handle.net/",
}
_ARXIV = re.compile(
    r"(?i)(?:arxiv:|.*arxiv\.org/\w+/)?(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)"
)


def items(entries: Sequence[Entry], preamble: str, tokens: Tokens) -> list[dict[str, Any]]:
    read = iter(tex_fields.read([each for each in entries if each.kind], preamble, tokens))
    made = [
        _from_bibtex(each.kind, next(read)) if each.kind else _from_json(each, tokens)
        for each in entries
    ]
    for count, item in enumerate(made, 1):
        item["id"] = str(count)
        if "DOI" in item:
            item["DOI"] = tokens.doi(without_tokens(str(item["DOI"])))
        if "URL" in item:
            item["URL"] = tokens.address(without_tokens(str(item["URL"])))
    return made


def _from_json(entry: Entry, tokens: Tokens) -> dict[str, Any]:
    def text(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: text(key, each) for key, each in value.items()}
        if isinstance(value, list):
            return [text(name, each) for each in value]
        if not isinstance(value, str):
            return value
        parts = split_formulas(without_tokens(value)) if name.endswith("title") else [value]
        return "".join(
            tokens.formula(source_of(part), entry.place) if k % 2 else without_tokens(part)
            for k, part in enumerate(parts)
        )

    return {"type": "document"} | {k: text(k, v) for k, v in entry.fields.items() if v}


def _from_bibtex(kind: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    def first(names: str) -> str:
        value = next((fields[name] for name in names.split() if fields.get(name)), "")
        return " and ".join(value) if isinstance(value, list) else str(value)

    item: dict[str, Any] = {name: first(sources) for name, sources in _SOURCES.items()}
    item["type"] = _TYPE_OF.get(kind, "document")
    item["title"] = ": ".join(filter(None, (first("title"), first("subtitle"))))
    if item["type"] == "book" and not first("journaltitle journal"):
        item["title"], item["container-title"] = item["title"] or first("booktitle"), ""
    item["page"] = re.sub(r"\s*[-–—]+\s*", "-", item["page"])
    item["genre"] = _GENRES.get(first("type") or kind, first("type").removesuffix("techreport"))
    series = "collection-number" if item["collection-title"] else "number"
    item["issue" if kind == "article" else series] = first("number issue")
    item["issued"] = _date(first("date"), first("year"), first("month"), first("day"))
    item["accessed"] = _date(first("urldate"))
    for role in ("author", "editor", "translator"):
        item[role] = [_name(each) for each in fields.get(role, ())]
    item |= {"DOI": first("doi"), "URL": first("url").partition(" http")[0]}
    _add_eprint(item, first("eprint"), first("eprinttype archiveprefix").lower())
    if re.fullmatch("\ue000\\d+\ue001", item["publisher"]) and item["type"] == "document":
        item["type"] = "webpage"  # `howpublished` is an address
    return {name: value for name, value in item.items() if value}


def _add_eprint(item: dict[str, Any], eprint: str, archive: str) -> None:
    if arxiv := archive in ("", "arxiv") and _ARXIV.fullmatch(eprint.removesuffix(".pdf")):
        eprint, archive = arxiv[1], "arxiv"
        if (
            item["type"] in ("document", "article-journal", "webpage")
            and not item["container-title"]
        ):
            item |= {"type": "article", "number": f"arXiv:{eprint}"}
    if "://" in eprint:
        item["URL"] = item["URL"] or eprint
    elif eprint and archive in _ARCHIVES:
        item["URL"] = item["URL"] or _ARCHIVES[archive] + eprint


def _name(parts: Mapping[str, Any]) -> dict[str, Any]:
    if parts == {"lastName": "others"}:
        return {"literal": OTHERS}
    if "name" in parts:
        return {"literal": parts["name"]}
    particle = "non-dropping-particle" if parts.get("useprefix", True) else "dropping-particle"
    names = {"lastName": "family", "firstName": "given", "prefix": particle, "suffix": "suffix"}
    return {ours: parts[theirs] for theirs, ours in names.items() if theirs in parts}


def _date(written: str, year: str = "", month: str = "", day: str = "") -> dict[str, Any] | None:
    if re.fullmatch(r"(?:-?\d{4}(?:-\d\d?){0,2}(?:T[^/]*)?/?){1,2}", written):
        ends = [re.findall(r"^-?\d+|\d+", each.partition("T")[0]) for each in written.split("/")]
        return {"date-parts": [[int(part) for part in end] for end in ends if end]}
    if not year.isdecimal():
        return {"literal": written or year} if written or year else None
    parts = [int(year)]
    if month.isdecimal() and 1 <= int(month) <= 12:
        parts += [int(month), int(day)] if day.isdecimal() else [int(month)]
    return {"date-parts": [parts]}
