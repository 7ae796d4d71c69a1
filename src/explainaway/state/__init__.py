"""One visitor's state: the scenario, its history and its results. No widgets."""

from explainaway.state.session import Notice, Session

__all__ = ["Notice", "Session"]
