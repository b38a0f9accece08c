"""What the editor's tools and panels share: the manuscript, what is selected, and what is in hand."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from pydantic import ValidationError

from game.board.layout import Ground, Square
from game.content.catalogue.catalogue import TABLES, Catalogue, default_catalogue, read_catalogue
from game.content.catalogue.profile import Recruit
from game.content.files.errors import BadInput
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import TomlFile
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FigureForm
from game.editing.scenario import edit_notices, naming
from game.editing.scenario.clipboard import Area, Clip
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import DraftFigure, Keys, ScenarioDraft
from game.match.library import VOCABULARY
from game.window.gui.context import Context
from game.window.stage.stage import assign_variants

_MOST_REMEMBERED = 3000  # recruits


class Tool(StrEnum):
    SELECT = "Select"
    AREA = "Area"
    BRUSH = "Brush"
    LINE = "Line"
    RECTANGLE = "Rectangle"
    FILL = "Fill"
    DOOR = "Door"
    LIGHT = "Light"
    FIGURE = "Figure"
    ZONE = "Zone"


class Tab(StrEnum):
    PALETTE = "Palette"
    FIGURE = "Figure"
    SIDES = "Sides"
    SCENARIO = "Scenario"


@dataclass(frozen=True, slots=True)
class Request:
    """A panel wants a block of squares dragged out on the mat."""

    prompt: str
    answer: Callable[[Square, Square], object]


class EditorState:
    def __init__(self, context: Context, manuscript: ScenarioDocument) -> None:
        self.context, self.ui, self.manuscript = context, context.ui, manuscript
        self.tool, self.tab = Tool.BRUSH, Tab.PALETTE
        self.material: str = Ground.TREE  # a ground's letter, or a kind of wall
        self.width, self.feet = 1, 30  # of the brush, and of a new light
        self.stamp: tuple[Keys, ...] = ({"unit": "fighter"},)  # the figures that a click places
        self.selected: set[int] = set()  # pieces
        self.area: Area | None = None
        self.floating: Clip | None = None  # on its way to being pasted
        self.request: Request | None = None
        self.shift = False  # is held down
        self._side = 0
        self._unreported: tuple[ScenarioDraft, Clip | None] | None = (
            None  # the sheet before an edit, and any paste
        )
        self._variants: tuple[object, dict[int, int]] = (None, {})
        self._book: tuple[object, Catalogue] = (dict.fromkeys(TABLES), default_catalogue())
        self._recruits: dict[str, Recruit | None] = {}

    @property
    def sheet(self) -> ScenarioDraft:
        return self.manuscript.draft

    def change(
        self, name: str, sheet: ScenarioDraft, joins: object = None, pasted: Clip | None = None
    ) -> None:
        self._unreported = self._unreported or (self.manuscript.draft_before(joins), pasted)
        self.manuscript.change(name, sheet, joins)

    def report_losses(self, erasing: bool = False) -> None:
        """Name what the edits since the last call have dropped."""
        unreported, self._unreported = self._unreported, None
        if unreported:
            before, pasted = unreported
            if notice := edit_notices.describe_edit(before, self.sheet, self.span_of, pasted, erasing):
                self.ui.say(notice + " Ctrl+Z undoes it." * (self.sheet != before))

    @property
    def side(self) -> int:
        """The index of the one that new figures and zones are for."""
        return max(0, min(self._side, len(self.sheet.sides) - 1))

    @side.setter
    def side(self, index: int) -> None:
        self._side = index

    @property
    def pieces(self) -> list[DraftFigure]:
        """The selected ones."""
        return [piece for piece in self.sheet.figures if piece.id in self.selected]

    def take_up(self, tool: Tool) -> None:
        self.tool, self.area, self.floating, self.request = tool, None, None, None
        if tool is not Tool.SELECT:
            self.selected = set()
        if tool is Tool.FIGURE:
            self.tab = Tab.PALETTE

    def select(self, ids: set[int]) -> None:
        self.selected, self.area = ids, None
        if ids:
            self.tab = Tab.FIGURE

    @property
    def definitions(self) -> Keys:
        return {table: self.sheet.keys.get(table) for table in TABLES}

    @property
    def book(self) -> Catalogue:
        """With the scenario's own definitions, as they last were without a fault."""
        if (own := self.definitions) != self._book[0]:
            book, document = self._book[1], TomlFile("", "")
            with suppress(BadInput):
                tables = {table: defined or {} for table, defined in own.items()}
                book = (
                    read_catalogue(ASSETS, VOCABULARY.effect_checks, (document, tables))
                    if any(own.values())
                    else default_catalogue()
                )
            self.book = book
        return self._book[1]

    @book.setter
    def book(self, book: Catalogue) -> None:
        """Whoever knows what it now is spares the reading."""
        self._book, self._recruits = (self.definitions, book), {}

    def recruit(self, keys: Keys) -> Recruit | None:
        """What a battle would make of a figure, passing over its faults. None if its unit is unknown."""
        book, keys = self.book, {**keys, "at": [0, 0]}
        if (key := repr(keys)) not in self._recruits:
            if len(self._recruits) > _MOST_REMEMBERED:
                self._recruits.clear()
            self._recruits[key] = None
            with suppress(ValidationError, ValueError):
                form = FigureForm.model_validate(keys)
                unit = book.units[form.unit]
                recruiter = FigureFactory(form, unit, book, TomlFile("", ""), ())
                self._recruits[key] = recruiter.recruit(form.name or unit.name.capitalize())
        return self._recruits[key]

    @property
    def variants(self) -> dict[int, int]:
        """By each piece's id, which of its unit's looks a battle would give it."""
        sheet = self.sheet
        if self._variants[0] != (state := (sheet.sides, sheet.keys)):
            names = naming.figure_names(sheet, self.book)
            pieces = sorted(sheet.figures, key=lambda piece: names[piece.id])
            profiles = {each.id: found.profile for each in pieces if (found := self.recruit(each.keys))}
            self._variants = state, dict(zip(profiles, assign_variants(profiles.values()), strict=True))
        return self._variants[1]

    def span_of(self, piece: DraftFigure) -> int:
        recruit = self.recruit(piece.keys)
        return recruit.profile.span if recruit else 1
