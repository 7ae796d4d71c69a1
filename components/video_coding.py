"""Motion compensation, with its frames and their bits."""

import panel as pn

import explainaway as ea
from explainaway.components import VideoBits, VideoControls, VideoFrames
from explainaway.state import Session

session = Session(ea.Scenario.blank())
results = pn.Column(VideoBits(session), VideoFrames(session))
pn.Row(VideoControls(session), results).servable()
