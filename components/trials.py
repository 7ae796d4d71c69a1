"""Rival models over simulated or uploaded trials."""

import panel as pn

import explainaway as ea
from explainaway.components import ModelList, TrialFeed, TrialPlayer
from explainaway.state import Session

session = Session(ea.gallery.load("habit"))
inputs = pn.Column(TrialFeed(session), ModelList(session), width=320)
pn.Row(inputs, TrialPlayer(session)).servable()
