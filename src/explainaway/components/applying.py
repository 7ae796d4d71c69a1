"""The Apply button, which several components offer."""

from dataclasses import replace

from explainaway.answers.question import Kind, applied
from explainaway.answers.reading import Reading
from explainaway.components.part import Part, command
from explainaway.errors import InvalidInput
from explainaway.problems import Remedy
from explainaway.scenario import Stage


class Applying(Part):
    @command
    def apply(self, kind: Kind, candidate: dict[str, str] | None = None) -> None:
        """Put a remedy's best value into effect, or another of its candidates."""
        remedy = self.session.remedies()[kind]
        if not isinstance(remedy, Remedy):
            raise remedy or InvalidInput("That answer is still being worked out.")
        if candidate is not None and all(candidate != value for value, _ in remedy.ranking):
            raise InvalidInput("That is no longer one of the candidates.")

        def edited(reading: Reading) -> Stage:
            stage = reading.stage
            if not reading.is_bottom:  # or the level below would move the target
                stage = replace(stage, observed=reading.observed)
            return applied(stage, reading.scenario.variant, kind, candidate or remedy.value)

        self.session.edit_stage(edited)
