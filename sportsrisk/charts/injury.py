"""What the Results page shows of an injury model, beyond what it shows for every task."""

from collections.abc import Iterator

import plotly.graph_objects as go

from sportsrisk.charts.common import theme
from sportsrisk.charts.common.rows import ranked_bars
from sportsrisk.tasks.injury.walk import FACTOR_USE
from sportsrisk.tasks.model import Model

FACTORS_SHOWN = 15


def detail_figures(model: Model) -> Iterator[tuple[str, str, go.Figure]]:
    """Yield a heading, a caption and a figure: how many of the paper's trees use each factor."""
    use = model.details.get(FACTOR_USE)
    if use is None or use.empty:
        return
    labels, top = {factor.name: factor.label for factor in model.factors}, use.head(FACTORS_SHOWN)
    caption = (
        f"The {len(model.estimator.trees_)} trees use {len(use)} of the {len(labels)} factors between them; "
        f"these are the {len(top)} most used. A factor in only one or two trees may be there by chance."
    )
    figure = ranked_bars(
        [labels[name] for name in top["factor"]], top["trees"].to_numpy(), theme.TEAL, "Trees"
    )
    yield "How many of the paper's trees use each factor", caption, figure.update_xaxes(dtick=1)
