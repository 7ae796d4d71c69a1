"""Rival models over simulated or uploaded trials, and what one of them has learned."""

import panel as pn

import explainaway as ea
from explainaway.components import LearnedTable, ModelList, TrialFeed, TrialPlayer
from explainaway.state import Session

session = Session(ea.gallery.load("habit"))
inputs = pn.Column(TrialFeed(session), ModelList(session), width=320)
pn.Row(inputs, pn.Column(TrialPlayer(session), LearnedTable(session))).servable()
