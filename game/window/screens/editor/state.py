"""The state that the editor's tools and panels share: the document, the selection and the current tool."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from game.board.layout import Ground, Square
from game.content.catalogue.catalogue import TABLES, Catalogue
from game.content.catalogue.profile import Recruit
from game.content.catalogue.user_definitions import with_own_rows
from game.content.characters.classes import find_unit
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile
from game.content.library.reading import user_library
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FigureForm
from game.editing.scenario import edit_notices, feature_names, naming
from game.editing.scenario.clipboard import Clip
from game.editing.scenario.copies import copy_squares
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import DraftFigure, Keys, ScenarioDraft
from game.editing.scenario.features import FeatureRef
from game.editing.scenario.shapes import Area
from game.match.library import EFFECT_CHECKS
from game.window.gui.context import Context
from game.window.keys.mac import shortcut_name
from game.window.stage.stage import assign_variants

_MAX_CACHED_RECRUITS = 3000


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
    TRAP = "Trap"
    CHEST = "Chest"
    NOTE = "Note"
    TRIGGER = "Trigger"


PAINT_TOOLS = (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL)


class Tab(StrEnum):
    PALETTE = "Palette"
    FIGURE = "Figure"
    DUNGEON = "Dungeon"
    SIDES = "Sides"
    SCENARIO = "Scenario"


@dataclass(frozen=True, slots=True)
class AreaRequest:
    """A panel's request that the user drag out a block of squares on the mat."""

    prompt: str
    answer: Callable[[Square, Square], object]


class EditorState:
    def __init__(self, context: Context, document: ScenarioDocument) -> None:
        self.context, self.ui, self.document = context, context.ui, document
        self.tool, self.tab = Tool.BRUSH, Tab.PALETTE
        self.material: str = Ground.TREE  # a ground's letter, or a kind of wall
        self.brush_width, self.light_feet = 1, 30
        self.stamp: tuple[Keys, ...] = ({"unit": "fighter"},)  # the figures that a click places
        self.selected: set[int] = set()  # figure ids
        self.feature: FeatureRef | None = None  # selected in place of any figures
        self.trap_kind = "pit"  # of the next trap
        self.look_at: Square | None = None  # a panel's request that the camera show a square
        self.area: Area | None = None
        self.pasting: Clip | None = None  # follows the mouse until a click pastes it
        self.request: AreaRequest | None = None
        self.shift = False  # whether Shift is held
        self._side = 0
        # The draft before the edits that `report_losses` has yet to describe, and any clip that they pasted.
        self._unreported: tuple[ScenarioDraft, Clip | None] | None = None
        self._copies: tuple[object, dict[int, list[Square]]] = (None, {})
        self._variants: tuple[object, dict[int, int]] = (None, {})
        self._definitions: tuple[object, Keys] = (None, {})
        self.library = user_library(EFFECT_CHECKS)
        self._catalogue: tuple[object, Catalogue] = (None, self.library.catalogue)
        self._recruits: dict[str, Recruit | None] = {}

    @property
    def draft(self) -> ScenarioDraft:
        return self.document.draft

    def change(
        self, name: str, draft: ScenarioDraft, merge_key: object = None, pasted: Clip | None = None
    ) -> None:
        self._unreported = self._unreported or (self.document.draft_before(merge_key), pasted)
        self.document.change(name, draft, merge_key)

    def report_losses(self, erasing: bool = False) -> None:
        """Tell the user what the edits since the last call have removed."""
        unreported, self._unreported = self._unreported, None
        if unreported:
            before, pasted = unreported
            if notice := edit_notices.describe_edit(before, self.draft, self.span_of, pasted, erasing):
                self.ui.notify(notice + f" {shortcut_name('Z')} undoes it." * (self.draft != before))

    @property
    def side(self) -> int:
        """The index of the side that new figures and zones are for."""
        return max(0, min(self._side, len(self.draft.sides) - 1))

    @side.setter
    def side(self, index: int) -> None:
        self._side = index

    @property
    def selected_figures(self) -> list[DraftFigure]:
        return [figure for figure in self.draft.figures if figure.id in self.selected]

    @property
    def is_idle(self) -> bool:
        """Whether there is no tool to put down, and nothing to cancel or deselect."""
        under_way = self.selected, self.area, self.feature, self.pasting, self.request
        return self.tool is Tool.SELECT and not any(under_way)

    def set_tool(self, tool: Tool) -> None:
        self.tool, self.area, self.pasting, self.request = tool, None, None, None
        self.feature = self.feature if tool is Tool.SELECT else None
        if tool is not Tool.SELECT:
            self.selected = set()
        if tool is Tool.FIGURE:
            self.tab = Tab.PALETTE

    def select(self, ids: set[int]) -> None:
        self.selected, self.area, self.feature = ids, None, None
        if ids:
            self.tab = Tab.FIGURE

    def select_feature(self, ref: FeatureRef | None) -> None:
        self.selected, self.area, self.feature = set(), None, ref
        if ref:
            self.tab = Tab.DUNGEON

    @property
    def definitions(self) -> Keys:
        """With the names of keys, which are items too."""
        draft = self.draft
        if self._definitions[0] is not draft:
            tables = {table: draft.keys.get(table) for table in TABLES}
            self._definitions = draft, {**tables, "keys": feature_names.key_names(draft)}
        return self._definitions[1]

    @property
    def catalogue(self) -> Catalogue:
        """Includes the scenario's own definitions, as they were when they last had no fault."""
        if self.definitions != self._catalogue[0]:
            catalogue = self._catalogue[1]
            with suppress(BadInput):
                catalogue = self.catalogue_of(self.draft)
            self.catalogue = catalogue
        return self._catalogue[1]

    @catalogue.setter
    def catalogue(self, catalogue: Catalogue) -> None:
        """A caller that already has the new catalogue sets it, to avoid a slow read."""
        self._catalogue, self._recruits = (self.definitions, catalogue), {}

    def catalogue_of(self, draft: ScenarioDraft) -> Catalogue:
        """Raises BadInput if its definitions have a fault."""
        tables = feature_names.tables_with_keys(draft, self.library.catalogue)
        return with_own_rows(self.library.definitions, self._file(), tables, EFFECT_CHECKS)

    def _file(self) -> TomlFile:
        return TomlFile("", "", self.document.folder)

    def refresh_library(self) -> None:
        """Take in any change to the library's files."""
        if (library := user_library(EFFECT_CHECKS)) is not self.library:
            self.library, self._catalogue = library, (None, self._catalogue[1])

    def recruit(self, keys: Keys) -> Recruit | None:
        """The recruit that a battle would make of a figure, ignoring faults. None for an unknown unit."""
        catalogue, keys = self.catalogue, {**keys, "at": [0, 0]}
        if (key := repr(keys)) not in self._recruits:
            if len(self._recruits) > _MAX_CACHED_RECRUITS:
                self._recruits.clear()
            self._recruits[key] = None
            with suppress(ValueError):
                form = FigureForm.model_validate(keys)
                unit = find_unit(catalogue, form.unit)
                factory = FigureFactory(form, unit, catalogue, self._file(), ())
                self._recruits[key] = factory.recruit(form.name or unit.name.capitalize())
        return self._recruits[key]

    @property
    def variants(self) -> dict[int, int]:
        """The miniature variant that a battle would give each figure, by figure id."""
        draft = self.draft
        if self._variants[0] != (cache_key := (draft.sides, draft.keys)):
            names = naming.figure_names(draft, self.catalogue)
            selected = sorted(draft.figures, key=lambda figure: names[figure.id])
            profiles = {each.id: recruit.profile for each in selected if (recruit := self.recruit(each.keys))}
            self._variants = cache_key, dict(zip(profiles, assign_variants(profiles.values()), strict=True))
        return self._variants[1]

    @property
    def copies(self) -> dict[int, list[Square]]:
        """By figure id, the squares of the further copies that its `count` gives."""
        draft = self.draft
        if self._copies[0] is not draft:
            self._copies = draft, copy_squares(draft, self.span_of)
        return self._copies[1]

    def span_of(self, figure: DraftFigure) -> int:
        recruit = self.recruit(figure.keys)
        return recruit.profile.span if recruit else 1
