"""Each cluster's address plan, as one picture with a background of its own."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kubelint_net.model.cluster_map import Entry
from kubelint_net.model.report import Finding
from kubelint_net.report.address_plan import Axis, Row, rows_of
from kubelint_net.report.style import printable

_WIDTH, _ROW, _MARGIN, _VALUES, _PLOT = 920, 26, 20, 140, 420
_PLOT_WIDTH = _WIDTH - _MARGIN - _PLOT
_COLOURS = {"pod": "#3b82c4", "service": "#8b68c9", "node": "#2e9a6b", "lb-pool": "#c08a1e"}
_STYLE = """
text { font: 13px sans-serif; fill: #1f2328 }
.page { fill: #ffffff; stroke: #d0d7de } .lane { fill: #f3f5f7 } .faint { fill: #59636e }
.name { font-size: 16px; font-weight: bold } .value { font-family: monospace }
.fault { fill: #c4242f } .conflict { fill: #fde4e4 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .page { fill: #161b22; stroke: #3d444d } .lane { fill: #21262d }
  .faint { fill: #9ea7b3 } .fault { fill: #ff8b84 } .conflict { fill: #4a2024 }
}
"""


def render(atlas: Entry, findings: Sequence[Finding]) -> str:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    SubElement(svg, "title").text = "Address plan"
    SubElement(svg, "style").text = _STYLE
    page = _add(svg, "rect", "page", x=0.5, y=0.5, width=_WIDTH - 1, rx=8)
    y = _MARGIN
    for cluster in atlas["clusters"]:
        y = _cluster(svg, cluster, rows_of(cluster, findings), y) + _ROW // 2
    legend = "Addresses rise from left to right. Widths are not to scale."
    _text(svg, legend if atlas["clusters"] else "No cluster was found.", "faint", _MARGIN, y)
    height = y + _ROW + _MARGIN // 2
    page.set("height", str(height - 1))
    svg.attrib |= {"width": str(_WIDTH), "height": str(height), "viewBox": f"0 0 {_WIDTH} {height}"}
    indent(svg)
    return tostring(svg).decode() + "\n"


def _cluster(svg: Element, cluster: Entry, rows: list[Row], y: int) -> int:
    tools = f" ({', '.join(cluster['tools'])})" if cluster["tools"] else ""
    _text(svg, f"{cluster['name']}{tools}"[:90], "name", _MARGIN, y)
    y += _ROW + 4
    if not rows:
        _text(svg, "No range or address is known.", "faint", _MARGIN, y)
        return y + _ROW
    for version in (4, 6):
        family = sorted((r for r in rows if r.networks[0].version == version), key=_order)
        axis = Axis(family)
        for row in family:
            y = _row(svg, row, axis, y)
        y += _ROW // 3 if family else 0
    return y


def _order(row: Row) -> tuple[int, int]:
    start, end = row.span
    return start, -end


def _row(svg: Element, row: Row, axis: Axis, y: int) -> int:
    height = _ROW + (16 if row.rules else 0)
    lane = "conflict" if row.rules else "lane"
    _add(svg, "rect", lane, x=_MARGIN - 6, y=y, width=_WIDTH - 2 * _MARGIN + 12, height=height - 2)
    first, *others = row.networks
    value = str(first if row.is_range else first[0]) + (f" and {len(others)} more" * bool(others))
    _text(svg, row.title, "", _MARGIN, y)
    _text(svg, value, "value", _VALUES, y)
    if row.rules:
        _text(svg, f"conflict: {', '.join(sorted(row.rules))}", "fault", _VALUES, y + 16)
    colour = _COLOURS.get(row.kind, "#7d8794")
    edges = {(axis.share(int(n[0])), axis.share(int(n[-1]) + 1)) for n in row.networks}
    for left, right in sorted({(round(a * _PLOT_WIDTH), round(b * _PLOT_WIDTH)) for a, b in edges}):
        if row.is_range:
            _add(svg, "rect", x=_PLOT + left, y=y + 5, width=right - left, height=14, fill=colour)
        else:
            _add(svg, "circle", cx=_PLOT + (left + right) // 2, cy=y + 12, r=5, fill=colour)
    return y + height


def _text(svg: Element, text: str, style: str, x: int, y: int) -> None:
    _add(svg, "text", style, x=x, y=y + 17).text = printable(text)


def _add(svg: Element, tag: str, style: str = "", **attributes: object) -> Element:
    classes = {"class": style} if style else {}
    return SubElement(svg, tag, classes | {name: str(value) for name, value in attributes.items()})
