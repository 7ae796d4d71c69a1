"""The one Panel component that carries a tree of parts to the browser."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from panel.custom import JSComponent

from explainaway.components.assets import entry_module, import_map, styles
from explainaway.components.conversation import Conversation

if TYPE_CHECKING:
    from explainaway.components.part import Part

FOLDER = Path(__file__).parent


class Surface(JSComponent):
    _esm = entry_module(FOLDER)
    _importmap = import_map(FOLDER)
    _stylesheets = styles(FOLDER)

    def __init__(self, root: Part, **params: Any) -> None:
        super().__init__(**{"margin": 0, **params})
        self._conversation = Conversation(root, self._on_news)

    @classmethod
    def assets(cls) -> dict[str, Any]:
        """The scripts and styles, for a notebook's widget."""
        imports = cls._importmap["imports"]
        return {"entry": cls._esm, "imports": imports, "styles": "\n".join(cls._stylesheets)}

    def _handle_msg(self, data: Any) -> None:
        self._send_msg(self.answer(data))

    def answer(self, data: Any) -> str:
        return self._conversation.answer(data)

    def _on_news(self) -> None:
        served = [document for document in self._documents if document.session_context]
        if served:
            served[0].add_next_tick_callback(self._publish)  # which takes the document's lock
        else:
            self._publish()

    def _publish(self) -> None:
        if news := self._conversation.news():
            self._send_msg(news)
