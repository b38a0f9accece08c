"""The mouse tools that place, pick and move traps, chests, notes, triggers and doors."""

from game.board.layout import SOLID, edges_along
from game.content.scenario.form import MAX_FEATURES
from game.editing.scenario import features, shapes
from game.editing.scenario.draft import Keys, ScenarioDraft
from game.editing.scenario.features import FeatureRef, Kind
from game.window.art.brush import Point
from game.window.screens.editor.state import EditorState
from game.window.screens.editor.strokes import Stroke, Strokes, square_of

_DOOR_REACH = 0.3  # squares from its edge within which a click picks a door


def add_feature(state: EditorState, kind: Kind, keys: Keys, draft: ScenarioDraft | None = None) -> None:
    """It is then selected, so that its page opens."""
    draft = draft or state.draft
    if (count := len(features.of_kind(draft, kind))) >= MAX_FEATURES:
        state.ui.notify(f"A scenario holds {MAX_FEATURES} {kind} at most.")
        return
    state.change(f"a {kind.noun}", features.add(draft, kind, keys))
    state.select_feature(FeatureRef(kind, count))


class FeatureTools:
    def __init__(self, strokes: Strokes) -> None:
        self._strokes, self.state = strokes, strokes.state

    def door_at(self, point: Point, reach: float = _DOOR_REACH) -> FeatureRef | None:
        if min(abs(each - round(each)) for each in point) > reach:
            return None
        (edge,), doors = edges_along(*shapes.nearest_edge(*point)), enumerate(self.state.draft.layout.doors)
        return next((FeatureRef(Kind.DOOR, number) for number, door in doors if edge in door.edges), None)

    def _thing_at(self, point: Point) -> FeatureRef | None:
        return next(iter(features.at_square(self.state.draft, square_of(point), Kind.CHEST, Kind.TRAP)), None)

    def _places_at(self, point: Point) -> list[FeatureRef]:
        return features.at_square(self.state.draft, square_of(point), Kind.TRIGGER, Kind.NOTE)

    def place_trap(self, stroke: Stroke) -> None:
        kind = self.state.catalogue.traps.name_of(self.state.trap_kind)
        self._place(stroke, Kind.TRAP, {"kind": kind or next(iter(self.state.catalogue.traps.entries))})

    def place_chest(self, stroke: Stroke) -> None:
        self._place(stroke, Kind.CHEST, {})

    def _place(self, stroke: Stroke, kind: Kind, keys: Keys) -> None:
        """A click on a trap or a chest picks that one instead."""
        state, at = self.state, square_of(stroke.start)
        if there := self._thing_at(stroke.start):
            self._drag(stroke, there)
        elif state.draft.layout.ground(at) in SOLID:
            state.ui.notify(f"A {kind.noun} goes on open ground.")
        else:
            add_feature(state, kind, {"at": list(at), **keys})

    def place_note(self, stroke: Stroke) -> None:
        self._mark_place(stroke, Kind.NOTE, {"from": [0, 0], "to": [0, 0], "text": features.NEW_NOTE_TEXT})

    def place_trigger(self, stroke: Stroke) -> None:
        self._mark_place(stroke, Kind.TRIGGER, {"when": {}})

    def _mark_place(self, stroke: Stroke, kind: Kind, keys: Keys) -> None:
        """A click inside another of its kind picks that one instead."""

        def done(box: shapes.Area) -> None:
            there = [each for each in self._places_at(stroke.start) if each.kind is kind]
            if there and not stroke.dragged:
                self._pick_next(there, self.state.feature)
            else:
                add_feature(self.state, kind, features.with_area(keys, *box))

        self._strokes.drag_box(stroke, done)

    # For the Select tool.

    def pick_up(self, stroke: Stroke) -> bool:
        """A note or a trigger must be selected first, since a drag in a room boxes its figures."""
        before, places = self.state.feature, self._places_at(stroke.start)
        if thing := self.door_at(stroke.start) or self._thing_at(stroke.start):
            self._drag(stroke, thing)
        elif before and before in places:
            self._drag(stroke, before)
            stroke.on_release = lambda: None if stroke.dragged else self._pick_next(places, before)
        else:
            return False
        return True

    def pick_place(self, point: Point) -> None:
        self._pick_next(self._places_at(point), None)

    def _pick_next(self, there: list[FeatureRef], before: FeatureRef | None) -> None:
        """Another click goes on to the next of those that overlap."""
        if there:
            index = there.index(before) + 1 if before and before in there else 0
            self.state.select_feature(there[index % len(there)])

    def _drag(self, stroke: Stroke, ref: FeatureRef) -> None:
        def shape() -> ScenarioDraft:
            offset = self._strokes.offset(stroke, to_nearest=ref.kind is Kind.DOOR)
            moved = features.move(stroke.before, ref, offset)
            return self.state.draft if moved is stroke.before and any(offset) else moved

        self.state.select_feature(ref)
        self._strokes.drag_shape(stroke, "a move", shape)
