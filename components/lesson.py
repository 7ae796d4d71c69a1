"""A lesson, whose steps set the sliders."""

import panel as pn

import explainaway as ea
from explainaway.components import BeliefSliders, BeliefsPanel, LessonPanel, ObservationSliders
from explainaway.state import Session

session = Session(ea.gallery.load("disease-test"))
panels = pn.Row(BeliefSliders(session), ObservationSliders(session), BeliefsPanel(session))
pn.Column(LessonPanel(session), panels).servable()
