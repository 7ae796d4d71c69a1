"""A lesson's steps with the engine's numbers filled in, and edits to them."""

from explainaway.lessons.quantities import quantities
from explainaway.lessons.telling import Answer, Told, tell

__all__ = ["Answer", "Told", "quantities", "tell"]
