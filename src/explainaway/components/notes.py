"""The scenario's notes."""

from dataclasses import replace
from functools import lru_cache

from markdown_it import MarkdownIt

from explainaway.components.part import Json, Part, Text, command
from explainaway.scenario import Scenario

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
        scenario = self.session.scenario
        return {
            "html": as_html(scenario.notes),
            "texts": {
                "title": scenario.title,
                "level": self.session.reading.stage.name,
                "hint": scenario.hint,
                "notes": scenario.notes,
            },
        }

    @command
    def write(
        self, title: Text, level: Text, hint: Text, notes: Text, gesture: str | None = None
    ) -> None:
        def written(scenario: Scenario) -> Scenario:
            at = self.session.focus
            named = scenario.with_stage(at, name=level.strip() or scenario.stages[at].name)
            return replace(
                named, title=title.strip() or named.title, hint=hint.strip(), notes=notes
            )

        self.session.edit(written, gesture)
