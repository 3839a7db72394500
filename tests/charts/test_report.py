import re
import tomllib

import pandas as pd
import pytest
from jinja2 import ChoiceLoader, DictLoader
from streamlit.elements.lib.streamlit_plotly_theme import BODY_TEXT

from sportsrisk.charts.common import report, theme
from sportsrisk.dashboard.paths import APP_ROOT

MARKUP = '<img src="x" data-figure="y"></body>'


@pytest.fixture
def render(monkeypatch):
    def fill(content, simulated=False, **context):
        page = f'{{% extends "report.html" %}}{{% block content %}}{content}{{% endblock %}}'
        loader = ChoiceLoader([DictLoader({content: page}), report._templates.loader])
        monkeypatch.setattr(report._templates, "loader", loader)
        return report.render(content, title=MARKUP, simulated=simulated, **context).decode()

    return fill


def test_text_stays_text_and_a_plain_report_stays_small(render):
    page = render("{{ rows | table }}", rows=pd.DataFrame({MARKUP: [MARKUP + "z" * 200, None]}))
    assert "<img" not in page and "<script" not in page
    assert "z" * 200 in page and "SIMULATED" not in page


def test_a_figure_brings_plotly_along(render):
    page = render("{{ chart | figure }}", simulated=True, chart=theme.figure({"y": [1, 2], "name": MARKUP}))
    assert "Plotly.newPlot" in page and "SIMULATED DATA" in page
    assert not re.search(r"<script[^>]* src=", page) and MARKUP not in page


def test_chart_text_cannot_become_markup_or_a_template():
    assert theme.escape("<b>R&D</b> %{x}", wrap=10) == "&lt;b&gt;R&amp;D&lt;/b&gt;<br>%&#123;x}"


def test_pages_and_charts_share_their_colours():
    pages = tomllib.loads((APP_ROOT / ".streamlit" / "config.toml").read_text())["theme"]
    assert tuple(pages["chartCategoricalColors"]) == theme.SERIES
    assert theme.TEXT == BODY_TEXT
