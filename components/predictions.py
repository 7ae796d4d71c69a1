"""What rival models predict, and where to look to tell them apart."""

import panel as pn

import explainaway as ea
from explainaway.components import InquiryPanel, PredictionsPanel
from explainaway.state import Session

session = Session(ea.gallery.load("occams-razor"))
pn.Row(PredictionsPanel(session), InquiryPanel(session)).servable()
