"""The belief in a rate, with Laplace's odds and Price's."""

import panel as pn

import explainaway as ea
from explainaway.components import OddsTable, RatePanel
from explainaway.state import Session

session = Session(ea.gallery.load("sunrise"))
pn.Row(RatePanel(session), OddsTable(session)).servable()
