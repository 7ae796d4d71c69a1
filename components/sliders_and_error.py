"""The sliders beside the error that they change."""

import panel as pn

import explainaway as ea
from explainaway.components import BeliefSliders, ErrorPanel, ObservationSliders
from explainaway.state import Session

session = Session(ea.gallery.load("disease-test"))
pn.Row(BeliefSliders(session), ObservationSliders(session), ErrorPanel(session)).servable()
