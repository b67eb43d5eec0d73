from matplotlib.figure import Figure

from mdi_course import live, widgets


def test_the_older_names_give_the_live_figures():
    for name in ("threshold", "ledger", "tree_count"):
        assert getattr(widgets, name) is getattr(live, name)


def test_an_explorer_redraws_when_its_slider_moves():
    figure = Figure()
    (line,) = figure.subplots(subplot_kw={"ylim": (0, 3)}).plot([0, 0])

    def update(height):
        line.set_ydata([0, height])
        return f"up to {height}"

    explorer = widgets.Explorer("height", [1, 2], 1, figure, update)
    before = bytes(explorer.picture.value)
    explorer.slider.value = 2
    assert bytes(explorer.picture.value) != before and explorer.caption.value == "up to 2"
