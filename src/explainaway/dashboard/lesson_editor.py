"""Writing a lesson. A step keeps the page as it is left, like a slide."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from explainaway.components.lesson import Telling
from explainaway.components.part import Index, Json, command
from explainaway.dashboard.presenting import SHOWS
from explainaway.errors import InvalidInput
from explainaway.lessons import Told, authoring, quantities
from explainaway.scenario import Lesson, Scene, Step
from explainaway.scenario.lesson import MAX_STEP_TEXT

Words = Annotated[str, Field(max_length=MAX_STEP_TEXT)]

_MOST_NAMES = 600


class LessonEditor(Telling):
    script = "lesson_editor"
    _opening: str | None = None

    @property
    def is_open(self) -> bool:
        session = self.session
        return self._opening == session.opening.id and session.scenario.lesson is not None

    def view(self) -> Json:
        session = self.session
        if not (self.is_open and (lesson := session.scenario.lesson)):
            return {}
        view: Json = {
            "step": session.step,
            "exercises": [own.exercise and bool(own.ask) for own in lesson.steps],
            "most": MAX_STEP_TEXT,
        }
        if not (step := session.present_step):
            return view | {"question": lesson.question, "source": lesson.source}
        scene = self._scene(step)
        if isinstance(told := self.told(replace(step, scene=scene)), Told):
            view |= {"answer": told.answer and str(told.answer), "problems": told.problems}
        return view | {
            **{key: getattr(step, key) for key in ("text", "ask", "exercise", "reveal")},
            "names": list(islice(quantities(scene), _MOST_NAMES)),
            "panels": [[key, own.label] for key, own in SHOWS[scene.view.page].items()],
            "panel": session.panel,
        }

    def _scene(self, step: Step) -> Scene:
        """The gallery is no part of a lesson."""
        scene = self.session.scene
        return scene if scene.view.page in SHOWS else replace(scene, view=step.scene.view)

    def _edit(self, change: Callable[[Lesson], Lesson], gesture: object = None) -> None:
        self.session.edit(lambda old: replace(old, lesson=change(old.lesson or Lesson())), gesture)

    @property
    def _place(self) -> int:
        if not self.session.present_step:
            raise InvalidInput("Choose a step first.")
        return self.session.step - 1

    def record(self) -> None:
        """Make the present step show the page as it is now."""
        step = self.session.present_step
        if self.is_open and step and (scene := self._scene(step)) != step.scene:
            self._edit(lambda lesson: authoring.recorded(lesson, self._place, scene))

    @command
    def start(self) -> None:
        session = self.session
        self._edit(lambda lesson: lesson)
        self._opening = session.opening.id
        if session.page not in SHOWS:
            session.page = session.scenario.page or "level"
        self.go(session.step, recording=False)

    @command
    def finish(self) -> None:
        self.record()
        self._opening = None
        self.session.edit(lambda old: replace(old, lesson=None) if old.lesson == Lesson() else old)
        self.session.turn_to_step()

    @command
    def go(self, step: Index, recording: bool = True) -> None:
        if recording:
            self.record()
        self.session.go_to(step)
        self.session.veiled = False

    @command
    def write(
        self, key: Literal["question", "source", "text", "reveal", "ask"], text: Words, gesture: str
    ) -> None:
        def written(lesson: Lesson) -> Lesson:
            if key == "question":
                return replace(lesson, question=text)
            if key == "source":
                return replace(lesson, source=text)
            return authoring.rewritten(lesson, self._place, **{key: text})

        self._edit(written, (key, gesture))

    @command
    def set_exercise(self, exercise: bool) -> None:
        self._edit(lambda lesson: authoring.rewritten(lesson, self._place, exercise=exercise))

    @command
    def add(self) -> None:
        """After the present step, and starting from the page as it is."""
        self.record()
        place, scene = self.session.step, self.session.scene
        if scene.view.page not in SHOWS:
            raise InvalidInput("Open the page that the step should show.")
        self._edit(lambda lesson: authoring.added(lesson, place, scene))
        self.go(place + 1, recording=False)

    @command
    def remove(self) -> None:
        place = self._place
        self._edit(lambda lesson: lesson.with_steps(place, place + 1))
        self.go(self.session.step, recording=False)

    @command
    def move(self, later: bool) -> None:
        self.record()
        first, lesson = self._place - (not later), self.session.scenario.lesson
        if lesson and 0 <= first < len(lesson.steps) - 1:
            self._edit(lambda lesson: authoring.swapped(lesson, first))
            self.session.step += 1 if later else -1

    @command
    def discard(self) -> None:
        self.session.edit(lambda scenario: replace(scenario, lesson=None))
