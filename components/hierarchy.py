"""Levels stacked, with Step and Play."""

import panel as pn

import explainaway as ea
from explainaway.components import HierarchyStack
from explainaway.state import Session

session = Session(ea.gallery.load("three-levels"))
pn.Row(HierarchyStack(session)).servable()
