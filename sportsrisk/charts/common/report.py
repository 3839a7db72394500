"""Printable reports: one HTML file each, which opens with no network."""

from datetime import date
from importlib.metadata import version
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from sportsrisk.charts.common import theme


def render(template: str, *, title: str, simulated: bool, subtitle: str = "", **context: Any) -> bytes:
    """Fill a template from `templates/` that extends `report.html`. Every value is escaped.

    Templates draw a DataFrame with `{{ frame | table }}` and a figure with `{{ chart | figure }}`.
    """
    page = _templates.get_template(template).render(
        title=title,
        subtitle=subtitle,
        simulated=simulated,
        today=date.today(),
        release=version("sportsrisk"),
        theme=theme,
        **context,
    )
    # Plotly weighs megabytes, so only a report that draws with it carries it.
    if '<div class="figure"' in page:
        scripts = _templates.get_template("figures.html").render(plotly=Markup(get_plotlyjs()))
        page = page.replace("</body>", f"{scripts}</body>")
    return page.encode()


def _figure(figure: go.Figure) -> Markup:
    return Markup('<div class="figure" data-figure="{}"></div>').format(figure.to_json())


def _table(frame: pd.DataFrame) -> Markup:
    with pd.option_context("display.max_colwidth", None):
        return Markup(frame.to_html(index=False, na_rep="–", border=0, justify="left", escape=True))


_templates = Environment(
    loader=PackageLoader("sportsrisk.charts"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(figure=_figure, table=_table)
