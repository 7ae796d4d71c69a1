"""What each Coding page asks. Settings that only change what is shown are no part of that."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from explainaway import coding
from explainaway.arrays import Floats
from explainaway.coding import examples
from explainaway.coding.codec import Samples
from explainaway.coding.gaussian import Link
from explainaway.effort import spend
from explainaway.errors import InvalidInput
from explainaway.scenario.coding import Coding, Signal

MAX_SAMPLES_ON_A_PAGE = 2**24

_OUTLINE_POINTS = 240


@dataclass(frozen=True, eq=False)
class Upload:
    """A visitor's Sound or Clip."""

    name: str
    content: Any


Uploads = Mapping[str, Upload]


def _own(uploads: Uploads, signal: Signal) -> Upload:
    if signal not in uploads:
        raise InvalidInput("A file is not kept with the scenario. Open it again, or an example.")
    return uploads[signal]


class SoundStudy(NamedTuple):
    """A histogram has the share of values with each signed number of binary digits, from -16."""

    sound: coding.Sound
    coded: coding.Coded
    zlib_bytes: int
    outline: Floats
    histograms: tuple[Floats, Floats]


class SoundQuestion(NamedTuple):
    source: str | Upload
    order: int
    step: int

    def answer(self) -> SoundStudy:
        source = self.source
        sound = source.content if isinstance(source, Upload) else examples.SOUNDS[source]()
        if not sound.samples.size or sound.samples.ndim not in (1, 2):
            raise InvalidInput("There is no sound in this file.")
        coded = coding.analyse(sound.samples, self.order, self.step, sound.rate)
        spend(sound.samples.size)
        loudness = abs(first_channel(sound.samples).astype(np.int32))
        starts = np.linspace(0, len(loudness), _OUTLINE_POINTS, endpoint=False).astype(int)
        outline = np.maximum.reduceat(loudness, starts) / max(1, loudness.max())
        histograms = _histogram(sound.samples), _histogram(coded.residual)
        packed = len(zlib.compress(sound.samples.tobytes()))
        return SoundStudy(sound, coded, packed, outline, histograms)


def first_channel(samples: Samples) -> Samples:
    return samples if samples.ndim == 1 else samples[:, 0]


def _histogram(values: Any) -> Floats:
    mantissas, digits = np.frexp(values.astype(np.float32).ravel())
    counts = np.bincount(np.where(mantissas < 0, -digits, digits) + 16, minlength=33)
    return np.asarray(counts / values.size)


class VideoQuestion(NamedTuple):
    """`source` is a file, or the scene's pan and noise."""

    source: tuple[int, float] | Upload
    frame: int
    block: int
    reach: int

    @property
    def clip(self) -> coding.Clip:
        if isinstance(self.source, Upload):
            return cast(coding.Clip, self.source.content)
        return examples.scene(*self.source)

    def answer(self) -> coding.Motion:
        previous, frame = self.clip.frames[: self.frame][-2:]
        return coding.match_blocks(previous, frame, self.block, self.reach)


class TextStudy(NamedTuple):
    """`ids` is the same model's work on random IDs, for contrast."""

    spaced: coding.Surprisal
    unspaced: coding.Surprisal
    ids: coding.Surprisal


class TextQuestion(NamedTuple):
    text: str
    context: int
    strength: float

    def answer(self) -> TextStudy:
        jobs = (self.text, True), (self.text, False), (examples.random_ids(), True)
        return TextStudy(*(coding.held_out(own, *self[1:], spaces) for own, spaces in jobs))


class BrainStudy(NamedTuple):
    """Each has the model, and then its rival."""

    settled: dict[str, coding.Settled]
    exact: dict[str, coding.Posterior]
    weights: dict[str, float]


class BrainQuestion(NamedTuple):
    observed: float
    model: coding.GaussianModel
    rival: coding.GaussianModel

    def answer(self) -> BrainStudy:
        models = {"Model": self.model, "Rival": self.rival}
        settled = {name: own.settle(self.observed) for name, own in models.items()}
        exact = {name: own.posterior(self.observed) for name, own in models.items()}
        return BrainStudy(settled, exact, coding.weigh(settled))


def sound_question(own: Coding, uploads: Uploads) -> SoundQuestion:
    source = _own(uploads, "sound") if own.sound == "own" else own.sound
    return SoundQuestion(source, own.order, own.step)


def video_question(own: Coding, uploads: Uploads) -> VideoQuestion:
    source = _own(uploads, "video") if own.video == "own" else (own.pan, own.noise)
    return VideoQuestion(source, own.frame, own.block, own.reach)


def text_question(own: Coding, _: Uploads) -> TextQuestion:
    text = own.own_text if own.text == "own" else examples.TEXTS[own.text]()
    return TextQuestion(text, own.context, own.strength)


def brain_question(own: Coding, _: Uploads) -> BrainQuestion:
    """The rival has the same senses and levels, and its own link and prior."""
    shared = (own.input_precision, own.precision_1, own.precision_2)[: own.levels]

    def model(prior: float, precision: float, link: str) -> coding.GaussianModel:
        return coding.GaussianModel(prior, (*shared, precision), cast(Link, link))

    rival = model(own.rival_prior, own.rival_precision, own.rival_link)
    return BrainQuestion(own.input, model(own.prior, own.prior_precision, own.link), rival)


QUESTIONS: dict[str, Any] = {
    "sound": sound_question,
    "video": video_question,
    "text": text_question,
    "brain": brain_question,
}
