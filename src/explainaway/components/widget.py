"""The Jupyter widget that carries a tree of parts into a notebook.

It brings all its scripts, and the kernel holds its state. So it needs no set-up cell and no
internet, and it comes back when the page is reloaded.
"""

from __future__ import annotations

from threading import RLock
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from explainaway.components.conversation import Conversation
from explainaway.components.surface import FOLDER

if TYPE_CHECKING:
    from explainaway.components.part import Part

# JupyterLab's messages arrive on another thread than the cells', and widgets may share a session.
_TURN = RLock()


class NotebookWidget(anywidget.AnyWidget):
    _esm = (FOLDER / "lib" / "notebook_host.js").read_text(encoding="utf-8")
    page = traitlets.Dict().tag(sync=True)
    height = traitlets.Int().tag(sync=True)

    def __init__(self, part: Part) -> None:
        super().__init__(page=part.surface.assets(), height=part.height_alone)
        root = part.alone(lambda height: self.set_trait("height", height))
        self._conversation = Conversation(root, self._publish)
        self.on_msg(self._answer)

    def _answer(self, _widget: object, content: Any, _buffers: object) -> None:
        if "text" in content:
            with _TURN:
                self.send({"text": self._conversation.answer(content["text"])})

    def _publish(self) -> None:
        with _TURN:
            if news := self._conversation.news():
                self.send({"text": news})
