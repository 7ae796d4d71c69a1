"""Gaussian levels that settle, and their weights."""

import panel as pn

import explainaway as ea
from explainaway.components import BrainControls, BrainDescent, BrainPosterior, BrainWeights
from explainaway.state import Session

session = Session(ea.Scenario.blank())
results = pn.Column(BrainDescent(session), BrainPosterior(session), BrainWeights(session))
pn.Row(BrainControls(session), results).servable()
