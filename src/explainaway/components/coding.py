"""What the parts of the Coding pages share: their study of a signal, and its settings."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from pydantic import Base64Bytes

from explainaway import typed
from explainaway.answers.signals import MAX_SAMPLES_ON_A_PAGE, QUESTIONS, Upload
from explainaway.coding.gif import clip_from
from explainaway.coding.wav import sound_from
from explainaway.components.part import Json, Part, Text, command
from explainaway.errors import ExplainAwayError
from explainaway.scenario.coding import SETTINGS, Coding, Signal
from explainaway.state import Session

_PATIENCE = 0.15  # seconds
_READERS: dict[str, Callable[[bytes, str], Any]] = {
    "sound": partial(sound_from, limit=MAX_SAMPLES_ON_A_PAGE),
    "video": clip_from,
}


class SignalPart(Part):
    signal: ClassVar[Signal]

    @property
    def settings(self) -> Coding:
        return self.session.scenario.coding

    def study(self) -> Any:
        """None while it is being worked out."""
        question = QUESTIONS[self.signal](self.settings, self.session.uploads)
        background = self.session.studies[self.signal]
        background.ask(question, {"study": question.answer}, _PATIENCE)
        if isinstance(found := background.results.get("study"), ExplainAwayError):
            raise found
        return found


class SignalResult(SignalPart):
    def view(self) -> Json:
        try:
            study = self.study()
        except ExplainAwayError as error:
            return {"reason": str(error)}
        return {"isWorking": True} if study is None else self.shown(study)

    def shown(self, study: Any) -> Json:
        raise NotImplementedError


class SignalControls(SignalPart):
    def view(self) -> Json:
        return {name: own for name, own in vars(self.settings).items() if name != "own_text"}

    def change(self, gesture: str | None = None, **settings: Any) -> None:
        self.session.edit(lambda scenario: scenario.with_coding(**settings), gesture)

    @command
    def tune(self, name: str, text: Text, gesture: str | None = None) -> None:
        is_number = name in SETTINGS and SETTINGS[name].type is not str
        self.change(gesture, **{name: typed.number(text) if is_number else text})


class FileControls(SignalControls):
    """The file is read in the background. A bad one leaves everything as it was."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reader, self._name = session.background(self._take_file), ""

    def view(self) -> Json:
        upload = self.session.uploads.get(self.signal)
        file = upload and {"name": upload.name, "remarks": upload.content.remarks}
        outcome = self._reader.results.get("file")
        refusal = str(outcome) if isinstance(outcome, ExplainAwayError) else ""
        is_reading = bool(self._name) and outcome is None
        return super().view() | {"file": file, "isReading": is_reading, "refusal": refusal}

    @command
    def open_file(self, name: Text, data: Base64Bytes) -> None:
        self._name = name
        self._reader.ask(object(), {"file": partial(_READERS[self.signal], data, name)})
        self._take_file()

    def change(self, gesture: str | None = None, **settings: Any) -> None:
        if isinstance(self._reader.results.get("file"), ExplainAwayError):
            self._name = ""
            self._reader.ask(object(), {})  # the visitor has moved on from its message
        super().change(gesture, **settings)

    def _take_file(self) -> None:
        content = self._reader.results.get("file")
        if self._name and content is not None and not isinstance(content, ExplainAwayError):
            self.session.uploads[self.signal] = Upload(self._name, content)
            self._name = ""
            self.change(None, **{self.signal: "own"})
