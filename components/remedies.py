"""The five remedies beside the beliefs that two of them give."""

import panel as pn

import explainaway as ea
from explainaway.components import BeliefsPanel, RemediesPanel
from explainaway.state import Session

session = Session(ea.gallery.load("greeting"))
pn.Row(RemediesPanel(session), BeliefsPanel(session)).servable()
