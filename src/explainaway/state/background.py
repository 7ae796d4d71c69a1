"""Slow computations, run on a thread so that sliders never wait for them."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any

from explainaway.answers.reading import attempt
from explainaway.effort import Meter
from explainaway.errors import Cancelled, ExplainAwayError
from explainaway.state.workers import Workers

Tasks = Mapping[str, Callable[[], Any]]

_PROGRESS_EVERY = 0.25


class Background:
    """Answers the latest question only. `results` never holds an answer to an earlier one."""

    def __init__(self, notify: Callable[[], None], workers: Workers) -> None:
        self._notify, self._workers = notify, workers
        self._question: object = None
        self._tasks: Tasks = {}
        self._run: Future[None] | None = None
        self._meter = Meter()
        self._current: str | None = None
        self.results: dict[str, Any] = {}

    def ask(self, question: object, tasks: Tasks, patience: float = 0) -> None:
        """Work through the tasks in order, unless this is the question already in hand.

        What can be done within `patience` seconds is done at once, so that it follows a slider.
        """
        if question != self._question:
            self.cancel()
            self._question, self._tasks, self.results = question, tasks, {}
            if patience:
                meter = Meter(deadline=time.monotonic() + patience)
                self.results = {name: _metered(task, meter) for name, task in tasks.items()}
            self.resume()

    def progress(self, name: str) -> float:
        return self._meter.progress if name == self._current else 0.0

    def cancel(self) -> None:
        self._meter.cancelled = True
        if self._run:
            self._run.cancel()
        self._run = self._current = None
        stopped = dict.fromkeys(self._tasks, Cancelled("Cancelled."))
        self.results = stopped | self.results

    def resume(self) -> None:
        """Start whatever has no answer. Without an event loop, as in a script, finish it now."""
        if self._run:
            return
        self.results = {n: r for n, r in self.results.items() if not isinstance(r, Cancelled)}
        waiting = {name: task for name, task in self._tasks.items() if name not in self.results}
        if not waiting:
            return
        if loop := self._workers.loop:
            self._run = asyncio.run_coroutine_threadsafe(self._work(waiting), loop)
        else:
            self.results |= {name: attempt(task) for name, task in waiting.items()}

    async def _work(self, tasks: Tasks) -> None:
        is_done = False
        workers, meter, finished = self._workers, Meter(), dict[str, Any]()

        def work_through() -> None:
            for name, task in tasks.items():
                meter.progress = 0
                finished[name] = _metered(task, meter)

        await workers.lull()
        async with workers.turn():
            self._meter, self._current = meter, next(iter(tasks))
            running = workers.in_background(work_through)
        while not is_done:
            await asyncio.wait([running], timeout=_PROGRESS_EVERY)
            async with workers.turn():
                self.results |= finished.copy()
                self._current = next((name for name in tasks if name not in self.results), None)
                if is_done := not self._current:
                    self._run = None
                self._notify()


def _metered(task: Callable[[], Any], meter: Meter) -> Any:
    with meter.running():
        try:
            return attempt(task)
        except Exception:  # otherwise the page would show progress for ever
            logging.getLogger(__name__).exception("A background computation failed")
            return ExplainAwayError("This failed because of a fault in explainaway.")
