import asyncio
import threading

from pytest import approx

import explainaway as ea
from explainaway.effort import report, spend
from explainaway.state.background import Background
from tests.examples import sprinkler
from tests.pages.visitor import Visitor


def test_python_reads_and_sets_the_workbench():
    visitor = Visitor(sprinkler())
    visitor.do("belief", "move", variable="Cloudy", index=0, value=0.2)
    assert visitor.workbench.belief.marginal("Cloudy")["yes"] == 0.2
    visitor.workbench.belief, visitor.workbench.observed = {}, {"Wet": "yes"}
    visitor.send("", "")
    assert 2 ** -visitor.views["error"]["size"] == approx(0.6471)


def test_a_slow_answer_reports_progress_can_be_cancelled_and_is_never_stale():
    async def story():
        news, gate = asyncio.Event(), threading.Event()
        background = Background(news.set)

        def slow():
            report(0.5)
            while not gate.wait(0.01):
                spend(1)
            return "old"

        async def until(condition):
            while not condition():
                await news.wait()
                news.clear()

        background.ask("first", {"answer": slow})
        await until(lambda: background.progress("answer") == 0.5)
        background.cancel()
        assert isinstance(background.results["answer"], ea.Cancelled)
        background.resume()
        await until(lambda: background.progress("answer") == 0.5)
        background.ask("second", {"answer": lambda: "new"})
        gate.set()
        assert background.results == {}
        await until(lambda: background.results)
        return background.results

    assert asyncio.run(asyncio.wait_for(story(), 60)) == {"answer": "new"}
