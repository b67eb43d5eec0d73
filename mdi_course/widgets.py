"""Three figures as ipywidgets, for older notebooks. New ones use ``mdi_course.live``.

Shown alone, each is the live figure of its name. In a box of widgets it is a slider over a picture.
"""

from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from typing import Any

import ipywidgets
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mdi_course import live
from mdi_course.live.output import LiveFigure
from mdi_helpers import entropy, node_table, plots
from mdi_helpers.style import INK, SPECIES

DPI = 80


class Explorer(ipywidgets.VBox):
    """A slider over a picture. ``update`` moves the figure's parts and returns a caption."""

    def __init__(
        self,
        name: str,
        options: Sequence[Any],
        start: Any,
        figure: Figure,
        update: Callable[[Any], str],
        shown_as: Callable[[], LiveFigure] | None = None,
    ) -> None:
        self.shown_as = shown_as
        self.slider = ipywidgets.SelectionSlider(
            options=options,
            value=start,
            description=name,
            layout={"width": "90%"},
            style={"description_width": "initial"},
        )
        self.picture = ipywidgets.Image(format="png", layout={"max_width": "760px"})
        self.caption = ipywidgets.HTML()
        super().__init__([self.slider, self.picture, self.caption])

        def redraw(_: Any = None) -> None:
            self.caption.value = update(self.slider.value)
            image = BytesIO()
            figure.savefig(image, format="png", dpi=DPI)
            self.picture.value = image.getvalue()

        redraw()
        figure.set_layout_engine(None)  # laying out again would double the time of each redraw
        self.slider.observe(redraw, "value")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # A saved widget shows as an error once its kernel has stopped. A live figure does not.
        shown: Any = self.shown_as() if self.shown_as else super()
        return shown._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Slider for the {self.slider.description}: run this cell in Jupyter to move it>"


def threshold(values: pd.Series, species: pd.Series) -> Explorer:
    """Move a threshold through one iris feature, against its gain curve."""
    distinct = np.unique(values)
    cuts = [round(float(cut), 6) for cut in (distinct[:-1] + distinct[1:]) / 2]
    sides = {cut: (species[values <= cut], species[values > cut]) for cut in cuts}
    gains = {
        cut: entropy(species) - sum(len(side) * entropy(side) for side in pair) / len(species)
        for cut, pair in sides.items()
    }
    figure, (top, bottom) = plots.panels("Where does a cut gain most?", 1, 2, sharex=True)
    groups = [values[species == name] for name in SPECIES]
    top.hist(groups, 30, histtype="barstacked", color=list(SPECIES.values()), label=list(SPECIES))
    top.set_ylabel("flowers")
    top.legend(ncols=3)
    plots.lines(bottom, pd.Series(gains).to_frame(), str(values.name), "gain (bits)", marker=".")
    markers = [ax.axvline(cuts[0], color=INK) for ax in (top, bottom)]

    def update(cut: float) -> str:
        for marker in markers:
            marker.set_xdata([cut, cut])
        left, right = (f"{len(side)} flowers, {entropy(side):.3f} bits" for side in sides[cut])
        return f"Left: {left}. Right: {right}. <b>Gain: {gains[cut]:.3f} bits.</b>"

    return Explorer(
        "threshold",
        cuts,
        cuts[len(cuts) // 3],
        figure,
        update,
        partial(live.threshold, values, species),
    )


def ledger(model: Any) -> Explorer:
    """Step through an entropy tree's splits while the ledger and the bars fill."""
    splits = node_table(model).dropna(subset="feature")[["feature", "share", "decrease", "credit"]]
    totals = splits.groupby("feature")["credit"].sum()
    figure, ax = plots.panels("Each split pays its credit to one feature", height=2.8)
    plots.bars(ax, totals, "raw MDI so far (bits)")
    ax.set_xlim(0, 1.05 * totals.max())

    def update(count: int) -> str:
        done = splits.head(count)
        for bar, feature in zip(ax.containers[0], totals.index, strict=True):
            bar.set_width(done.loc[done["feature"] == feature, "credit"].sum())
        return str(
            done.reset_index().to_html(
                index=False, float_format="{:.3f}".format, border=0, col_space=130, justify="right"
            )
        )

    return Explorer(
        "number of splits", range(len(splits) + 1), 1, figure, update, partial(live.ledger, model)
    )


def tree_count(per_tree: pd.DataFrame, roles: pd.Series) -> Explorer:
    """Average over more and more of the trees, and watch the error bars shrink."""
    ranked = per_tree[per_tree.mean().sort_values(ascending=False).index]
    is_noise = roles[ranked.columns] == "noise"
    figure, ax = plots.panels("More trees, smaller error bars")
    plots.bars(ax, ranked.mean(), "MDI ± 1 standard error", roles=roles)
    ax.set(xticks=[], xlabel="columns, in their final order", ylim=(0, 3 * ranked.mean().max()))
    error_bars = ax.vlines([], [], [], color=INK)

    def update(count: int) -> str:
        means, errors = ranked.head(count).mean(), ranked.head(count).sem()
        for bar, mean in zip(ax.containers[0], means, strict=True):
            bar.set_height(mean)
        ends = enumerate(zip(means - errors, means + errors, strict=True))
        error_bars.set_segments([[(x, low), (x, high)] for x, (low, high) in ends])
        misplaced = (means[~is_noise] < means[is_noise].max()).sum()
        return f"Mean error: {errors.mean():.4f}. Useful columns below the best noise: {misplaced}."

    counts = [n for n in (2, 3, 5, 10, 20, 30, 50, 100, 200, 500) if n < len(ranked)]
    return Explorer(
        "number of trees",
        [*counts, len(ranked)],
        2,
        figure,
        update,
        partial(live.tree_count, per_tree, roles),
    )
