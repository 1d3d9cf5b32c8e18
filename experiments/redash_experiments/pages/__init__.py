"""Self-contained HTML pages. Users' text is escaped, and a page fetches nothing."""

import base64
import io
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from redash_env.errors import printable
from redash_env.storage import check_replaceable, write_atomically
from redash_experiments.arena.intervals import span

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SIGNATURE = b'<meta name="generator" content="redash-env">'


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(table=table, figure=figure)
    environment.filters["percent"] = "{:.1%}".format
    environment.filters["commas"] = "{:,}".format
    environment.filters["span"] = span
    return environment


def render(template: str, **values: Any) -> str:
    """Fill in a file of `templates/`. One that extends `base.html` needs a `title`."""
    return templates().get_template(template).render(values)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], figures: int = 0) -> Markup:
    """The last `figures` columns are set flush right."""
    return Markup(render("table.html", columns=columns, rows=rows, words=len(columns) - figures))


def plot(width: float = 8, height: float = 4) -> "Figure":
    """A Matplotlib figure that needs no screen. Pass users' names through `label`."""
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def label(text: object) -> str:
    """Keep Matplotlib from reading a name as mathematics, and control codes out of its SVG."""
    return printable(str(text)).replace("$", r"\$")


def figure(drawing: "Figure", caption: str) -> Markup:
    """The same figure always gives the same bytes."""
    from matplotlib import rc_context

    svg = io.BytesIO()
    with rc_context({"svg.hashsalt": "redash-env", "svg.fonttype": "none"}):
        drawing.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    data = base64.b64encode(svg.getvalue()).decode()
    return Markup(
        '<figure><img src="data:image/svg+xml;base64,{}" alt="{}">'
        "<figcaption>{}</figcaption></figure>"
    ).format(data, caption, caption)


def check_page(path: Path) -> None:
    """Refuse to replace anything but an earlier page. Call it before a long job."""
    check_replaceable(path, SIGNATURE, "a page that redash wrote")


def write_page(path: Path, template: str, **values: Any) -> None:
    check_page(path)
    write_atomically(path, render(template, **values).encode(errors="xmlcharrefreplace"))


def write_picture(path: Path, drawing: "Figure") -> None:
    """A PNG, signed as a page is, so that only an earlier one is ever replaced."""
    check_page(path)
    png = io.BytesIO()
    drawing.savefig(png, format="png", dpi=90, metadata={"Software": SIGNATURE.decode()})
    write_atomically(path, png.getvalue())
