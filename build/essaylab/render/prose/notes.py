"""Moving an essay's footnotes to the sentences that call them, where CSS puts them in the margin."""

from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.footnotes import NBSP_PLACEHOLDER


def move_notes(root: Element) -> None:
    """A note that holds more than paragraphs can't sit inside a sentence, and stays at the end."""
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
