"""Jeffrey's and Pearl's rules, repeated, beside the scenario's notes."""

import panel as pn

import explainaway as ea
from explainaway.components import ConvergencePanel, NotesPanel
from explainaway.state import Session

session = Session(ea.gallery.load("candlelight").at_step(4))
pn.Row(ConvergencePanel(session), NotesPanel(session)).servable()
