"""The scenario's notes."""

from functools import lru_cache

from markdown_it import MarkdownIt

from explainaway.components.part import Json, Part

# Raw HTML stays text, and without images nothing can be loaded from elsewhere.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


@lru_cache(maxsize=8)
def as_html(notes: str) -> str:
    html: str = _MARKDOWN.render(notes)
    return html.replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href=')


class NotesPanel(Part):
    script = "notes"
    height_alone = 240

    def view(self) -> Json:
        return {"html": as_html(self.session.scenario.notes)}
