"""An essay shown elsewhere by its first plot: on another page, or in a card for social media."""

import base64
import html
import re
from collections.abc import Callable
from urllib.parse import unquote, urljoin

from markupsafe import Markup

from essaylab.pack.assets import FOLDER, Assets
from essaylab.render.html import macro
from essaylab.render.page import Page
from essaylab.render.views.still import drawing, first_frames
from essaylab.site.host import Place, Site

_IMAGE = re.compile(r"<img\b[^<>]*>")
_ATTRIBUTE = re.compile(r'\b(src|alt)="([^"]*)"')
_CARD = 560, 232  # the plot, in CSS pixels: a card has twice as many
_WIDTH, _HEIGHT = 290, 220  # as in a card on a phone, since a squeezed frame can clip its labels


def social_card(page: Page, place: Place, site: Site, assets: Assets) -> Markup:
    """The tags for a page's head. They name the picture in full if the site knows its address."""
    title, subtitle = page.title or html.unescape(place.title), page.subtitle
    if not (page.cover and (places := page.cover.figure["panels"][0]["places"])):
        return Markup()
    shot = drawing.Shot(page.cover.figure["live"], page.cover.frame, places[0]["plot"], *_CARD)
    if not (png := drawing.card(shot, title, subtitle or site.name)):
        return Markup()
    name = f"{FOLDER}/{assets.add('card.png', base64.b64decode(png))}"
    image = urljoin(site.url, name) if site.url else "../" * place.file.count("/") + name
    about = page.meta.get("description") or subtitle
    alt = page.cover.frame["texts"][page.cover.figure["description"]]
    return macro("page", "card", title=title, about=about, image=image, alt=alt)


def show_essays(document: str, file: str, page_at: Callable[[str], Page | None]) -> str:
    """Put its first plot in place of each image whose source is an essay's page."""

    def picture(image: re.Match[str]) -> str:
        given = {name: html.unescape(text) for name, text in _ATTRIBUTE.findall(image[0])}
        target = unquote(urljoin(f"/{file}", given.get("src", "/-")))[1:]
        page = page_at(target) or page_at(f"{target}index.html")
        if not (page and (cover := page.cover)):
            return image[0]
        first = cover.figure["panels"][0]
        places = [each | {"height": _HEIGHT, "top": 0} for each in first["places"][:1]]
        places = [each | {"left": 0, "share": 1, "most": None} for each in places]
        figure = {**cover.figure, "panels": [first | {"places": places, "height": _HEIGHT}]}
        still = first_frames.Still(figure, [_WIDTH], cover.frame)
        if not page.project.engine.awaited:
            first_frames.draw([still])
        alt = given.get("alt") or cover.frame["texts"][cover.figure["description"]]
        return macro("figure", "cover", still=still, alt=alt)

    return _IMAGE.sub(picture, document)
