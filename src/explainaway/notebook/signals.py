"""The cells that work out what a Coding page shows."""

from collections.abc import Iterator
from typing import Any

from explainaway.answers.signals import brain_question
from explainaway.coding.examples import TEXTS
from explainaway.notebook.source import Cell, Code, assign, call, code, prose
from explainaway.scenario import Coding, Scenario


def signal_cells(scenario: Scenario, page: str) -> Iterator[Cell]:
    if writer := {"sound": _sound, "video": _video, "text": _text, "brain": _brain}.get(page):
        yield prose(f"## Coding: {page}")
        yield from writer(scenario.coding)


def _example(name: str, *arguments: Any) -> Any:
    return call(f"ea.coding.examples.{name}", *arguments)


def _sound(own: Coding) -> Iterator[Cell]:
    sound = call("ea.coding.read_sound", "your.wav") if own.sound == "own" else _example(own.sound)
    settings = {"order": own.order, "step": own.step, "rate": Code("sound.rate")}
    coded = call("ea.coding.analyse", Code("sound.samples"), **settings)
    yield code(assign("sound", sound), assign("coded", coded), "coded")


def _video(own: Coding) -> Iterator[Cell]:
    scene = _example("scene", own.pan, own.noise)
    clip = call("ea.coding.read_gif", "your.gif") if own.video == "own" else scene
    pair = Code(f"*clip.frames[:{own.frame}][-2:]")
    motion = call("ea.coding.match_blocks", pair, block=own.block, reach=own.reach)
    yield code(assign("clip", clip), assign("motion", motion), "motion")


def _text(own: Coding) -> Iterator[Cell]:
    yield code(
        assign("text", own.own_text if own.text == "own" else _example(TEXTS[own.text].__name__))
    )
    for name, use, more in (
        ("spaced", "chunking", {}),
        ("unspaced", "boundaries", {"spaces": Code("False")}),
    ):
        found = call("ea.coding.held_out", Code("text"), own.context, own.strength, **more)
        yield code(assign(name, found), f"{name}, {name}.{use}({own.threshold})")


def _brain(own: Coding) -> Iterator[Cell]:
    question = brain_question(own, {})
    models = {
        name: call("ea.coding.GaussianModel", **vars(model))
        for name, model in zip(("Model", "Rival"), question[1:], strict=True)
    }
    settled = f"{{name: model.settle({question.observed}) for name, model in gaussians.items()}}"
    yield code(assign("gaussians", models), f"settled = {settled}", "settled")
    yield code("ea.coding.weigh(settled)")
