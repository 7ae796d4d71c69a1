"""The canvas beside the table editor."""

import panel as pn

import explainaway as ea
from explainaway.components import NetworkCanvas, TableEditor
from explainaway.state import Session

session = Session(ea.gallery.load("seeing-and-doing"))
pn.Row(NetworkCanvas(session), TableEditor(session)).servable()
