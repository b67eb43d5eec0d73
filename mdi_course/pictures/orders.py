"""Lesson 12: the orders in which features can be asked, and their average."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from mdi_helpers.plots import level, log_axis, panels
from mdi_helpers.style import BLUE, GREEN, INK, RED

COLOURS = [BLUE, RED, GREEN]


def every_order(credits: pd.DataFrame, title: str) -> Figure:
    """Cut a bar into each feature's credit, for every order (such as "bac") and their average."""
    figure, ax = panels(title, height=1.6 + 0.5 * (len(credits) + 1))
    colours = dict(zip(credits.columns, COLOURS, strict=False))
    bars = {" then ".join(order): row[list(order)] for order, row in credits.iterrows()}
    bars["average"] = credits.mean()
    places = [*range(len(credits)), len(credits) + 0.4]
    for place, parts in zip(places, bars.values(), strict=True):
        for (name, bits), end in zip(parts.items(), parts.cumsum(), strict=True):
            ax.barh(place, bits, left=end - bits, color=colours[name], edgecolor="white")
            text = f"{name} {bits:.3f}" if bits > 0.09 else f"{name}"
            ax.text(end - bits / 2, place, text, color="white", ha="center", va="center_baseline")
    ax.axhline(len(credits) - 0.3, color=INK, linewidth=0.8)
    ax.set_yticks(places, list(bars))
    ax.set(xlabel="bits that each answer removes", ylim=(places[-1] + 0.6, -0.6))
    return figure


def convergence(
    running: pd.DataFrame, limits: pd.Series, ticks: Sequence[int], title: str
) -> Figure:
    """Draw each feature's mean so far against the number of trees, with its limit."""
    figure, ax = panels(title, height=4.6)
    for (_, values), colour in zip(running.items(), COLOURS, strict=True):
        ax.plot(values, color=colour)
    for limit, tied in limits.groupby(limits.round(9)):
        level(ax, limit, "limit of " + " and ".join(tied.index))
    log_axis(ax.xaxis, ticks)
    ax.set(xlabel="trees so far", ylabel="mean raw MDI (bits)")
    return figure
