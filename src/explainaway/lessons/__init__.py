"""What a lesson's steps say once the engine has filled in their numbers, and how they are edited."""

from explainaway.lessons.quantities import quantities
from explainaway.lessons.telling import Answer, Told, tell

__all__ = ["Answer", "Told", "quantities", "tell"]
