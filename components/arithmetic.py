"""The working behind one number, which follows the sliders."""

import panel as pn

import explainaway as ea
from explainaway.components import ArithmeticPanel, BeliefSliders
from explainaway.state import Session

session = Session(ea.gallery.load("disease-test"))
working = ArithmeticPanel(session).pin("update", {"Disease": "yes"})
pn.Row(BeliefSliders(session), working).servable()
