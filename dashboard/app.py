"""Run with `panel serve dashboard/app.py`."""

from explainaway.dashboard import app

app().servable(title="explainaway")
