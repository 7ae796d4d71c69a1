"""A sweep, with the present value marked as the sliders move."""

import panel as pn

import explainaway as ea
from explainaway.components import BeliefSliders, SweepPanel
from explainaway.state import Session

session = Session(ea.gallery.load("disease-test"))
pn.Row(BeliefSliders(session), SweepPanel(session)).servable()
