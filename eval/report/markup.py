"""The page is built as a tree, so a string is always text and never markup."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

Document = dict[str, Any]
Content = Element | str | None
NOTHING = "\N{EN DASH}"

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without what cannot be saved as UTF-8, or would reverse the text around it."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def tag(kind: str, /, *children: Content, **attributes: object) -> Element:
    """`class_` gives `class`, and `aria_label` gives `aria-label`. What is None is left out."""
    element = Element(kind)
    for name, value in attributes.items():
        if value is not None:
            element.set(name.rstrip("_").replace("_", "-"), printable(str(value)))
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + printable(child)
        elif child:
            element.text = (element.text or "") + printable(child)
    return element


def section(heading: str, how_to_read: str, *body: Content) -> Element:
    return tag("section", tag("h2", heading), tag("p", how_to_read, class_="guide"), *body)


def table(headings: Sequence[Content], rows: Iterable[Sequence[Content]], style: str | None = None) -> Element:
    """The first cell names its row. A cell that is already a `td` or `th` is kept as it is."""

    def cell(content: Content, kind: str, scope: str | None = None) -> Element:
        ready = isinstance(content, Element) and content.tag in ("td", "th")
        return content if isinstance(content, Element) and ready else tag(kind, content, scope=scope)

    head = tag("thead", tag("tr", *(cell(heading, "th", "col") for heading in headings))) if headings else None
    body = (tag("tr", cell(name, "th", "row"), *(cell(each, "td") for each in rest)) for name, *rest in rows)
    return tag("div", tag("table", head, tag("tbody", *body), class_=style), class_="scroll")


def noted(text: str, note: str) -> Element:
    return tag("span", text, " ", tag("small", note))


def bounds(estimate: Document) -> tuple[float, float]:
    low, high = estimate["low"], estimate["high"]
    return -math.inf if low is None else low, math.inf if high is None else high


def percent(estimate: Document | None) -> Content:
    """With a second decimal place where the interval is too narrow to show in one."""
    if estimate is None:
        return NOTHING
    low, high = bounds(estimate)
    return _with_interval(estimate, "z.2%" if high - low < 0.005 else "z.1%")


def elo(estimate: Document | None) -> Content:
    if estimate is None:
        return NOTHING
    low, high = bounds(estimate)
    return _with_interval(estimate, "+z.1f" if high - low < 10 else "+z.0f")


def _with_interval(estimate: Document, form: str) -> Element:
    value, low, high = (
        format(number, form).replace("-", "\N{MINUS SIGN}") for number in (estimate["value"], *bounds(estimate))
    )
    if "inf" in low:
        return noted(value, "no bounds" if "inf" in high else f"{high} or less")
    return noted(value, f"{low} or more" if "inf" in high else f"{low} to {high}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
