"""A formula as a line of text, for search excerpts, menus and a figure's canvas."""

import functools
import html
import re
from xml.etree.ElementTree import Element, fromstring

_SPACED = set("=≠<>≤≥≈∼≃≅≡∝→←↦⇒⇔⟹⟺∈∉⊂⊆⊃⊇≪≫")
_ACCENTS = {
    "^": "\u0302",
    "~": "\u0303",
    "ˉ": "\u0304",
    "‾": "\u0305",
    "˙": "\u0307",
    "¨": "\u0308",
}
_SCRIPTS = {
    "msub": ["sub"],
    "munder": ["sub"],
    "msup": ["sup"],
    "mover": ["sup"],
    "msubsup": ["sub", "sup"],
    "munderover": ["sub", "sup"],
}
_SMALL = {
    "sub": ("_", "0123456789+−()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
    "sup": ("^", "0123456789+−()abcdeijkmnptxyT∗∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉⁱʲᵏᵐⁿᵖᵗˣʸᵀ*°"),
}
_APPLIED = "\u2061"  # stands between a function's name and its argument
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@functools.lru_cache(maxsize=10_000)
def as_text(mathml: str) -> str:
    """HTML for one element of KaTeX's MathML, with no markup but `sub` and `sup`."""
    text = _text(fromstring(_NOT_XML.sub("", mathml)))
    text = re.sub(rf"{_APPLIED}(?=[(\[<])|\s+(?=[.,;)\]])", "", text)
    return " ".join(text.replace(_APPLIED, " ").split())


def as_plain_text(formula: str) -> str:
    """For KaTeX's whole HTML. Scripts get Unicode's small letters, if it has them all."""

    def script(match: re.Match[str]) -> str:
        sign, plain, small = _SMALL[match[1]]
        if set(match[2]) <= set(plain):
            return match[2].translate(str.maketrans(plain, small))
        return sign + _grouped(match[2])

    text = as_text(formula.partition("<semantics>")[2].partition("<annotation ")[0] or "<mrow/>")
    while (simpler := re.sub(r"<(su[bp])>([^<]*)</\1>", script, text)) != text:
        text = simpler
    return html.unescape(text)


def _text(element: Element) -> str:
    tag, own = element.tag, element.text or ""
    if tag == "mphantom":
        return ""
    parts = [_text(child) for child in element]
    if not parts:
        text = html.escape(own, quote=False)
        if tag == "mspace" or own in _SPACED:
            return f" {text} "
        if tag == "mi" and len(own) > 1:  # a function's name
            return f" {text}"
        return ", " if own == "," else text
    if element.get("accent") or (tag == "msup" and set(parts[1]) == {"′"}):
        return parts[0] + _ACCENTS.get(parts[1], parts[1])
    if tag in _SCRIPTS:
        scripts = zip(_SCRIPTS[tag], parts[1:], strict=True)
        return parts[0] + "".join(f"<{name}>{part.strip()}</{name}>" for name, part in scripts)
    if tag == "mfrac":
        bar = " choose " if element.get("linethickness") == "0px" else "/"
        return bar.join(map(_grouped, parts)) + " "
    if tag == "msqrt":
        return "√" + _grouped("".join(parts))
    if tag == "mroot":
        return f"<sup>{parts[1]}</sup>√{_grouped(parts[0])}"
    return {"mtable": "; ", "mtr": " "}.get(tag, "").join(parts)


def _grouped(text: str) -> str:
    """In brackets, unless it is one number or one symbol with its scripts."""
    base = re.sub(r"<(su[bp])>.*?</\1>|′", "", text)
    return text if re.fullmatch(r"√?([\d.]+|\w[\u0300-\u036f]?)", base) else f"({text.strip()})"
