"""What a level costs, what makes cost explode, and what approximation buys."""

import panel as pn

import explainaway as ea
from explainaway.components import ApproximationPanel, CostSweepChart, CostTable
from explainaway.state import Session

session = Session(ea.gallery.load("greeting"))
costs = pn.Row(CostTable(session), CostSweepChart(session))
pn.Column(costs, ApproximationPanel(session)).servable()
