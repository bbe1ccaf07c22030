"""Puts the output of peers.py into docs/performance.md: its three tables of times, and the chart.

python3 benchmark/report.py results.csv
"""

import csv
import re
import sys
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Row = dict[str, str]
PAGE = Path(__file__).parents[1] / "docs/performance.md"
HEADINGS = {"device": "On the device", "host": "From host to host", "cpu": "Without a GPU"}
OURS, THEIRS = "#1f5fa8", "#b9bec6"


def read_rows(path: str) -> list[Row]:
    """Each row once, with its fastest peer."""
    lines: dict[tuple[str, ...], list[Row]] = {}
    with open(path) as file:
        for row in csv.DictReader(file):
            lines.setdefault((row["case"], row["data"], row["size"]), []).append(row)
    return [min(same, key=lambda row: float(row["peer_ms"] or 0)) for same in lines.values()]


def short_size(row: Row) -> str:
    lengths = row["size"].split("x")
    return lengths[0] + "²³"[len(lengths) - 2] if len(set(lengths)) == 1 else row["size"]


def short_number(text: str) -> str:
    return text and f"{float(f'{float(text):.3g}'):g}"


def table(rows: list[Row]) -> str:
    times = {"ms": "ms"} | ({"fresh_ms": "in new memory"} if rows[0]["fresh_ms"] else {})
    lines = [["case", "size", *times.values(), "fastest peer", "its ms", "ratio"], ["---"] * (5 + len(times))]
    for row in rows:
        peer = [row["peer"], short_number(row["peer_ms"]), short_number(row["ratio"])]
        lines.append([f"`{row['case']}`", short_size(row), *(short_number(row[key]) for key in times), *peer])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def draw(axes: Axes, title: str, rows: list[Row]) -> None:
    for place, row in enumerate(rows):
        ours, theirs = float(row["ms"]), float(row["peer_ms"])
        axes.plot([ours, theirs], [place, place], color=THEIRS, zorder=1)
        axes.scatter([ours, theirs], [place, place], color=[OURS, THEIRS], zorder=2)
        axes.text(1.25 * max(ours, theirs), place, f"{short_number(row['ratio'])}× {row['peer']}", va="center")
    axes.set_yticks(range(len(rows)), [f"{row['case']}, {short_size(row)}" for row in rows])
    axes.set(xscale="log", xlim=(0.03, 30000), ylim=(len(rows) - 0.4, -0.6), xlabel="milliseconds")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_title(title, loc="left", fontweight="bold")
    axes.tick_params(which="both", length=0)
    axes.grid(axis="x", color="#eceef1")
    axes.set(axisbelow=True, frame_on=False)
    axes.label_outer()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows = read_rows(sys.argv[1])
    groups = {heading: [row for row in rows if row["data"] == data] for data, heading in HEADINGS.items()}
    page = PAGE.read_text()
    for heading, group in groups.items():
        if group:
            page = re.sub(rf"(?ms)(^## {heading}\n.*?)(^\|[^\n]*\n)+", rf"\g<1>{table(group)}", page, count=1)
    PAGE.write_text(page)

    matplotlib.rcParams.update({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "repeatable"})
    panels = {heading: some for heading, group in groups.items() if (some := [row for row in group if row["peer"]])}
    heights = [len(panel) for panel in panels.values()]
    figure = Figure(figsize=(8, 0.8 + 0.22 * (sum(heights) + len(heights))), layout="constrained")
    figure.suptitle("GPUFilters (blue) and the fastest peer (grey)")
    grid = figure.subplots(len(panels), height_ratios=heights, squeeze=False)
    for axes, (heading, panel) in zip(grid[:, 0], panels.items(), strict=True):
        draw(axes, heading, panel)
    figure.savefig(PAGE.with_suffix(".svg"), metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
