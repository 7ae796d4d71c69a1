"""Jeffrey's and Pearl's rules, repeated, beside the scenario's notes."""

import panel as pn

import explainaway as ea
from explainaway.components import ConvergencePanel, NotesPanel
from explainaway.state import Session

session = Session(ea.gallery.load("three-colours"))
pn.Row(ConvergencePanel(session), NotesPanel(session)).servable()
