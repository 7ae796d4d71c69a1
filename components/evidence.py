"""Each model's evidence, and the weights as the observations add up."""

import panel as pn

import explainaway as ea
from explainaway.components import EvidencePanel, GrowthChart, WeighingPanel
from explainaway.state import Session

session = Session(ea.gallery.load("bounded-rationality"))
results = pn.Column(EvidencePanel(session), GrowthChart(session))
pn.Row(pn.Column(WeighingPanel(session), width=320), results).servable()
