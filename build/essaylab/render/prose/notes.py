"""A page's footnotes: the order that they are read in, further ones, and their move to the margin."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.footnotes import NBSP_PLACEHOLDER


class Notes:
    def __init__(self, root: Element) -> None:
        self.root = root
        self._items = {
            f"#{li.get('id')}": li for li in root.findall("div[@class='footnote']/ol/li")
        }
        self.inside = {each for item in self._items.values() for each in item.iter()}
        self._added = 0

    def in_reading_order(self) -> list[Element]:
        """Every element, with a note's where it is first called."""

        def walk() -> Iterator[Element]:
            for element in self.root.iter():
                yield element
                if element.get("class") == "footnote-ref" and element.get("href") in self._items:
                    yield from self._items[element.attrib["href"]].iter()

        return list(dict.fromkeys(walk()))

    def add(self, element: Element) -> Element:
        """Make `element` the call of a new note, and return what holds its children in that."""
        self._added += 1
        name = f"cited-{self._added}"
        item = self._items[f"#fn:{name}"] = Element("li", id=f"fn:{name}")
        holder = SubElement(SubElement(item, "p"), "span")
        holder.extend(element)
        element[:] = [Element("sup", id=f"fnref:{name}")]
        SubElement(element[0], "a", {"class": "footnote-ref", "href": f"#fn:{name}"})
        return holder

    def renumber(self) -> None:
        """The author's notes and ours share one count."""
        if not self._added:
            return
        if (listed := self.root.find("div[@class='footnote']/ol")) is None:
            end = SubElement(self.root, "div", {"class": "footnote"})
            SubElement(end, "hr")
            listed = SubElement(end, "ol")
        numbers: dict[str, int] = {}
        for call in self.root.iterfind(".//a[@class='footnote-ref']"):
            call.text = str(numbers.setdefault(call.attrib["href"], len(numbers) + 1))
        listed[:] = [
            self._items[name] for name in {**numbers, **self._items} if name in self._items
        ]


def move_notes(root: Element) -> None:
    """Move each to the sentence that calls it, where CSS puts it in the margin.

    A note that holds more than paragraphs can't sit inside a sentence, and stays at the end.
    """
    end = root.find("div[@class='footnote']")
    if end is None or (listed := end.find("ol")) is None:
        return
    calls: dict[str, tuple[Element, Element]] = {}
    for parent in (each for top in root if top is not end for each in top.iter()):
        for call in parent.findall("sup"):
            if (link := call.find("a[@class='footnote-ref']")) is not None:
                calls.setdefault(link.attrib["href"], (parent, call))
    for number, item in enumerate(list(listed), 1):
        parent, call = calls.get(f"#{item.get('id')}", (root, root))
        if call is root or any(each.tag != "p" for each in item):
            item.set("value", str(number))
            continue
        note = _note(item, call[0].text)
        note.tail, call.tail = call.tail, None
        parent.insert(list(parent).index(call) + 1, note)
        listed.remove(item)
    if not len(listed):
        root.remove(end)


def _note(item: Element, number: str | None) -> Element:
    note = Element("span", {"class": "el-note", "id": item.attrib["id"], "role": "note"})
    SubElement(note, "b").text = number
    note[0].tail = " "
    for paragraph in item:
        for back in paragraph.findall("a[@class='footnote-backref']"):
            paragraph.remove(back)
        last = paragraph[-1] if len(paragraph) else None
        if last is None:
            paragraph.text = (paragraph.text or "").removesuffix(NBSP_PLACEHOLDER)
        else:
            last.tail = (last.tail or "").removesuffix(NBSP_PLACEHOLDER)
        paragraph.tag, paragraph.tail = "span", None
        note.append(paragraph)
    return note
