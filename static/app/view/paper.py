"""The SVG that `solver/drawing/` writes: in the page, on paper, and as pixels."""

from __future__ import annotations

from typing import Any

import js

from .events import Element, element
from .palette import new_canvas

LEAST_PNG_SIDE = 1600


def svg_element(svg: str) -> Element:
    """A person's words in it are escaped, and the page's policy would run no script from it."""
    return js.DOMParser.new().parseFromString(svg, "image/svg+xml").documentElement


def lay_out(pages: list[str], paper: str) -> None:
    """`styles/paper.css` shows these in place of all else."""
    element("paper").setAttribute("data-paper", paper)
    element("paper").replaceChildren(*map(svg_element, pages))


def figure_canvas(svg: str) -> Element:
    """A maze's figure, path by path: the page's policy lets no picture load from a blob."""
    root = svg_element(svg)
    width, height = (float(root.getAttribute(side)) for side in ("width", "height"))
    scale = max(1, LEAST_PNG_SIDE / max(width, height))
    canvas = new_canvas(round(width * scale), round(height * scale))
    pen = canvas.getContext("2d")
    pen.fillStyle, pen.lineCap, pen.lineJoin = "white", "round", "round"
    pen.fillRect(0, 0, canvas.width, canvas.height)
    pen.scale(scale, scale)
    _draw_children(pen, root)
    return canvas


def _draw_children(pen: Any, parent: Element) -> None:
    for child in parent.children:
        if child.tagName == "g":
            at = child.transform.baseVal.consolidate().matrix
            pen.save()
            pen.transform(at.a, at.b, at.c, at.d, at.e, at.f)
            _draw_children(pen, child)
            pen.restore()
        elif child.tagName == "path" and child.hasAttribute("stroke"):
            pen.strokeStyle = child.getAttribute("stroke")
            pen.lineWidth = float(child.getAttribute("stroke-width"))
            pen.stroke(js.Path2D.new(child.getAttribute("d")))
        elif child.tagName == "path":
            pen.fillStyle = "black"
            pen.fill(js.Path2D.new(child.getAttribute("d")))
