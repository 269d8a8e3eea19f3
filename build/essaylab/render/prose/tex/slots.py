"""Filling the places that a typeset formula keeps for live values and references."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

_SLOT = re.compile("\ue000(\\d+)\ue001")
_TOKEN = re.compile("<(m[nt]\\w*)([^<>]*)>([^<>]*\ue000[^<>]*)</\\1>")


class Filling(NamedTuple):
    seen: str  # HTML
    spoken: str  # MathML, for screen readers


def filled(formula: Markup, fillings: Sequence[Filling]) -> Markup:
    def token(match: re.Match[str]) -> str:
        parts = [
            fillings[int(part)].spoken if k % 2 else f"<{match[1]}{match[2]}>{part}</{match[1]}>"
            for k, part in enumerate(_SLOT.split(match[3]))
            if part
        ]
        return f"<mrow>{''.join(parts)}</mrow>"

    if not fillings:
        return formula
    return Markup(_SLOT.sub(lambda slot: fillings[int(slot[1])].seen, _TOKEN.sub(token, formula)))
