"""The least that Panel and Bokeh can do: one slider, two bars and a number."""

import panel as pn
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure

source = ColumnDataSource({"x": [0, 1], "top": [0.5, 0.5]})
plot = figure(height=250, y_range=(0, 1), toolbar_location=None)
plot.vbar(x="x", top="top", width=0.8, source=source)
slider = pn.widgets.FloatSlider(start=0, end=1, step=0.001, value=0.2, width=400)
readout = pn.pane.Str("0.200", css_classes=["readout"])


@pn.depends(slider, watch=True)
@pn.io.hold()
def follow(value: float) -> None:
    source.data["top"] = [value, 1 - value]
    readout.object = f"{value:.3f}"


pn.Column(slider, plot, readout).servable()
