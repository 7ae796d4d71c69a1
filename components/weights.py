"""Model weights, which follow the observation."""

import panel as pn

import explainaway as ea
from explainaway.components import ObservationSliders, WeightsPanel
from explainaway.state import Session

session = Session(ea.gallery.load("disease-test"))
pn.Row(ObservationSliders(session), WeightsPanel(session)).servable()
