"""The graphs that the trials support."""

import panel as pn

import explainaway as ea
from explainaway.components import GraphSearch, TrialFeed
from explainaway.state import Session

session = Session(ea.gallery.load("habit"))
pn.Row(pn.Column(TrialFeed(session), width=320), GraphSearch(session)).servable()
