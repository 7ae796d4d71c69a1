"""Surprisal in a text, and three uses of it."""

import panel as pn

import explainaway as ea
from explainaway.components import (
    Chunker,
    LetterSurprisal,
    ReadingTimes,
    TextControls,
    WordBoundaries,
)
from explainaway.state import Session

session = Session(ea.Scenario.blank())
results = pn.Column(
    Chunker(session), LetterSurprisal(session), ReadingTimes(session), WordBoundaries(session)
)
pn.Row(TextControls(session), results).servable()
