"""References and citations."""

import json
from typing import cast
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

from essaylab.render.prose.references import Medium, Wish
from essaylab.render.prose.works.syntax import Cite, Mode
from essaylab.render.views.planning import CONTENT, Render, Views, place_of


def reference(views: Views, element: Element) -> Render:
    wishes, place = json.loads(element.attrib["wishes"]), place_of(element)
    medium: Medium = "button" if element in views.in_buttons else "text"
    return lambda: Markup(", ").join(
        views.references.link(Wish(kind, name, form, medium), *place) + escape(after)
        for kind, name, form, after in wishes
    )


def citation(views: Views, element: Element) -> Render:
    citations, mode = views.citations, cast(Mode, element.attrib["mode"])
    cites = [Cite(*each) for each in json.loads(element.attrib["cites"])]
    noted = mode in ("usual", "bare", "noun") and element not in views.notes.inside
    if not (noted and citations.style.in_notes):
        index = citations.add(mode, cites, element.attrib["escape"])
        return lambda: citations.html(index)
    names = citations.add("author" if mode == "noun" else "silent", cites, element.attrib["escape"])
    whole = citations.add("usual", cites)
    views.later.append((views.notes.add(element), lambda: citations.html(whole)))
    return lambda: citations.html(names) + CONTENT
