"""Where the trials come from: the simulated world, or a file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from pydantic import Base64Bytes

from explainaway import typed
from explainaway.averaging import Chance
from explainaway.components.part import Index, Json, Part, command
from explainaway.components.table import TableEditor
from explainaway.editing import phases, rivals
from explainaway.editing.renaming import typed_name
from explainaway.errors import Cancelled, ExplainAwayError, InvalidInput
from explainaway.formats.trials import SUFFIXES, TrialFile, parse_trials
from explainaway.learning import Trials
from explainaway.learning.trials import MAX_TRIALS, MISSING, all_states
from explainaway.scenario import Phase, Stage
from explainaway.scenario.stage import MAX_SETTING
from explainaway.state import Session

_MOST_SHOWN_AT_FIRST = 40


class PhaseTable(TableEditor):
    """The tables of one phase. Its variables and states follow the level's."""

    key = "phase_table"
    edits_states = False
    place = 0

    @property
    def _stage(self) -> Stage:
        reading = self.session.reading
        return phases.phase_at(reading.stage, self.place).model or phases.as_observed(
            reading.observed
        )

    def view(self) -> Json:
        _ = self._stage  # so that a refusal shows in the place of the table
        return {}

    def _edit(self, change: Callable[[Stage], Stage]) -> None:
        model = change(self._stage)
        self.session.edit_stage(lambda reading: phases.with_model(reading.stage, self.place, model))


class TrialFeed(Part):
    script = "feed"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reader = session.background(self._take_file)
        self._table, self._is_editing = PhaseTable(session), False
        self._file_for: tuple[str, int] | None = None

    def parts(self) -> list[Part]:
        count = len(self.session.reading.stage.contest.world.phases)
        return [self._table] if self._is_editing and self._table.place < count else []

    def view(self) -> Json:
        reading, read = self.session.reading, self._reader.results.get("file")
        contest = reading.stage.contest
        models = [own for own in reading.compared if not isinstance(own.level, Chance)]
        is_failure = isinstance(read, ExplainAwayError) and not isinstance(read, Cancelled)
        view = {
            "suffixes": SUFFIXES,
            "progress": self._reader.progress("file") if self._file_for else None,
            "failure": str(read) if is_failure else "",
            "editing": self._table.place if self.parts() else None,
        }
        if contest.trials:
            wanted = all_states(own.level.network for own in models)
            is_fresh = isinstance(read, TrialFile) and read.trials is contest.trials
            return view | {
                "file": _summary(contest.trials),
                "hidden": [
                    name
                    for name, own in wanted.items()
                    if name not in contest.trials.states and len(own) > 1
                ],
                "ignored": read.ignored if isinstance(read, TrialFile) and is_fresh else [],
            }
        others = [n for n in all_states(reading.simulation.networks) if n not in reading.level.pred]
        return view | {
            "seed": contest.world.seed,
            "phases": [
                {"trials": p.trials, "name": p.model and p.model.name} for p in contest.world.phases
            ],
            "variables": [[name, name in contest.world.shown] for name in others],
            "models": [[own.place, own.name] for own in models],
        }

    def _edit(self, change: Callable[[Stage], Stage]) -> None:
        self.session.edit_stage(lambda reading: change(reading.stage))

    @command
    def open_file(self, name: str, data: Base64Bytes) -> None:
        session = self.session
        states = all_states(own.level.network for own in session.reading.stage.models)
        self._file_for = session.opening.id, session.focus
        self._reader.ask(object(), {"file": partial(parse_trials, data, name, states)})
        self._take_file()

    def _take_file(self) -> None:
        """Once it is read, unless the visitor has moved on to another level."""
        session, read = self.session, self._reader.results.get("file")
        if read is None:
            return
        meant_for, self._file_for = self._file_for, None
        if isinstance(read, TrialFile) and meant_for == (session.opening.id, session.focus):
            session.trial = None
            self._edit(lambda stage: stage.with_contest(trials=read.trials))

    @command
    def dismiss(self) -> None:
        """Stop reading a file, or put its message away."""
        self._file_for = None
        self._reader.ask(object(), {})

    @command
    def simulate(self) -> None:
        self._edit(lambda stage: stage.with_contest(trials=None))

    @command
    def set_seed(self, text: str) -> None:
        seed = typed.whole(text, "A seed", 0, MAX_SETTING)
        self._edit(lambda stage: stage.with_world(seed=seed))

    @command
    def reveal(self, name: str, on: bool) -> None:
        reading = self.session.reading
        if name not in all_states(reading.simulation.networks):
            raise InvalidInput("The world has no such variable.")
        shown = [own for own in reading.stage.contest.world.shown if own != name] + [name] * on
        self._edit(lambda stage: stage.with_world(shown=tuple(shown)))

    @command
    def add_phase(self, like: Literal["last", "observed"] | Index) -> None:
        reading = self.session.reading
        count = len(reading.stage.contest.world.phases)
        last = phases.phase_at(reading.stage, count - 1)
        shown = reading.stage.contest.world.shown
        if like == "last":
            model = last.model
        elif like == "observed":
            model = phases.as_observed(reading.observed)
        else:
            rivals.model_at(reading.stage, like)
            own = reading.models[like]
            model = phases.as_predicted(own.name, own.level, own.belief)
            listed = all_states(reading.simulation.networks)
            fresh = [n for n in (*own.level.hyp, *own.level.intermediate) if n not in listed]
            shown = tuple(dict.fromkeys([*shown, *fresh[:_MOST_SHOWN_AT_FIRST]]))
        self._edit(
            lambda stage: phases.with_phase(
                stage.with_world(shown=shown), count, Phase(last.trials, model)
            )
        )

    @command
    def remove_phase(self, place: Index) -> None:
        self._edit(lambda stage: phases.with_phase(stage, place, None))

    @command
    def set_length(self, place: Index, text: str) -> None:
        count = typed.whole(text, "A phase's length", 1, MAX_TRIALS)
        phase = replace(phases.phase_at(self.session.reading.stage, place), trials=count)
        self._edit(lambda stage: phases.with_phase(stage, place, phase))

    @command
    def rename_phase(self, place: Index, text: str) -> None:
        if model := phases.phase_at(self.session.reading.stage, place).model:
            named = replace(model, name=typed_name(text))
            self._edit(lambda stage: phases.with_model(stage, place, named))

    @command
    def edit_phase(self, place: Index | None) -> None:
        self._is_editing, self._table.place = place is not None, place or 0
        self.session.selected = next(iter(self.session.reading.level.pred), None)


def _summary(trials: Trials) -> Json:
    missing = (trials.codes == MISSING).sum(0).tolist()
    return {"count": len(trials), "columns": list(zip(trials.states, missing, strict=True))}
