"""A sound codec, with its wave and its size."""

import panel as pn

import explainaway as ea
from explainaway.components import SoundControls, SoundSize, SoundWave
from explainaway.state import Session

session = Session(ea.Scenario.blank())
results = pn.Column(SoundSize(session), SoundWave(session))
pn.Row(SoundControls(session), results).servable()
