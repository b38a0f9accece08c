"""Checks what the types of a save's fields cannot, such as that squares are on the map and names exist."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import get_args, get_type_hints

from game.battle import events as ev
from game.battle.components import (
    NEVER,
    SCRIPT,
    SEGMENTS,
    STANDING,
    DoorState,
    Fate,
    Flight,
    Gear,
    Health,
    Identity,
    Movement,
    Nerve,
    Plan,
    Position,
    Reserve,
    Side,
    StandingOrders,
    Status,
    TurnBudget,
    Zone,
)
from game.battle.fog.knowledge import Knowledge
from game.battle.inventory import Lying
from game.battle.last_ending import LastEnding
from game.battle.orders import Act, Verb
from game.battle.snapshot import Snapshot
from game.battle.spawning import INNATE
from game.battle.world import COMPONENT_TYPES, Component, Components
from game.board.geometry import footprint
from game.board.layout import THEMES, Ground, Layout
from game.board.regions import grid_of
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import SAVES, Area, Effect, Spell
from game.content.files.errors import quoted
from game.content.names import NameIndex
from game.content.notation import Roll
from game.content.scenario.form import MAX_FIGURES, MAX_SIDES, MAX_SQUARES
from game.content.scenario.goals import EDGES, GoalKind
from game.content.scenario.scenario import HUMAN
from game.match.library import RULE_SETS, VOCABULARY
from game.match.setup import Match
from game.rules.magic import EFFECT_KINDS, kind_of
from game.saves.archive import CorruptSave
from game.saves.dungeon_validation import DUNGEON_ENTITIES, dungeon_faults, feature_faults, is_known_feature
from game.saves.nested_values import nested_values

# Far above anything that a scenario can define. They only stop corrupt values from hanging the game.
_MAX_NUMBER, _MAX_DICE, _MAX_FEET, _MAX_LEVEL = 100_000, 1000, 1000, 200
_TALLIES, _MAX_TALLY = ("experience", "xp", "gold", "price", "magic_price"), 10**10  # these cost no time
# The names of the fields that hold squares, figures and sides, in components, orders and events.
_SQUARE_FIELDS = frozenset(
    {"at", "to", "group_to", "heading_for", "path", "way", "trail", "squares", "area", "gained", "lost"}
    | {"stations", "alarm_at"}
)
_FIGURE_FIELDS = frozenset(
    {"target", "targets", "about", "included", "engaged", "provoking", "let_go", "watched_by", "follows"}
    | {"playing", "played", "roller", "who", "faces", "forgotten", "present", "marked", "ward", "intercepted"}
    | {"lead", "walkers", "figures", "body", "carrier", "bound", "earlier_losses"}
)
_SIDE_FIELDS = frozenset(
    {"side", "own_side", "planner", "turn_of", "order", "winner", "winners", "sides", "witnesses"}
)
_PUBLIC = frozenset[type[Component]]({Identity, Position, Health, Gear, Status})  # on every figure
_REQUIRED = _PUBLIC | {Plan, Movement, StandingOrders}
_OTHER_ENTITIES = frozenset({Side, DoorState, Zone, Lying, LastEnding, *DUNGEON_ENTITIES})
_NEVER_GAINED = frozenset({*INNATE, TurnBudget, *_OTHER_ENTITIES}) - {Flight}  # by a figure, in play
_ABOUT_SIDES = (
    ev.SurpriseRolled,
    ev.SideInitiativeRolled,
    ev.RolledOff,
    ev.MoraleChecked,
    ev.Conceded,
    ev.RetreatOrdered,
)


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise CorruptSave(fault)


def _require_in(name: object, among: Collection[str], kind: str) -> None:
    if name not in among:
        raise CorruptSave(f"there is no {kind} {quoted(name)}")


def _require_all_in(names: Sequence[str], among: Collection[str], kind: str) -> None:
    for name in dict.fromkeys(names):
        _require_in(name, among, kind)


def check_records(records: Sequence[object]) -> None:
    for key, kind, values in nested_values(records):
        if issubclass(kind, int | float):
            limit = _MAX_TALLY if key in _TALLIES else _MAX_NUMBER
            _require(max(map(abs, values)) <= limit, f"its {key} is far too large")
        elif issubclass(kind, Roll):
            exist = (0 <= each.count <= _MAX_DICE and 0 < each.sides <= _MAX_DICE for each in values)
            _require(all(exist), "no such dice exist")
    for record in records:
        _check_record(record)


def _check_record(record: object) -> None:
    if isinstance(record, Area):
        _require(0 < record.feet <= _MAX_FEET and 0 <= record.width <= _MAX_FEET, "no area has that size")
    elif isinstance(record, Effect):
        _require_in(record.kind, EFFECT_KINDS, "kind of effect")
        _require(record.values.keys() == set(kind_of(record).values), "an effect has the wrong values")
    elif isinstance(record, Spell):
        _require(not any(each.versions for each in record.versions.values()), "a spell's versions nest")
    elif isinstance(record, Profile):
        _require(record.weapons and len(record.saves) == len(SAVES), "a figure lacks weapons or saves")
        _require(record.span in (1, 2) and record.move >= 0, "a figure has an impossible span or move")
        in_limits = record.casting_level <= _MAX_LEVEL and 0 < record.blows <= MAX_LEVEL
        _require(in_limits, "a figure is too mighty")


def check_layout(layout: Layout) -> None:
    rows = layout.rows
    _require(0 < len(rows) <= MAX_SQUARES and 0 < len(rows[0]) <= MAX_SQUARES, "no map has that size")
    _require(len(set(map(len, rows))) == 1 and set("".join(rows)) <= set(Ground), "the map is garbled")
    _require_in(layout.theme, THEMES, "theme")
    for door in layout.doors:
        corners = (door.start, *door.via, door.end)
        inside = all(0 <= x <= layout.width and 0 <= y <= layout.height for x, y in corners)
        _require(inside and door.edges, "a door is off the map")
    for a, b in (*layout.walls, *layout.low_walls):
        beside = (b[0] - a[0], b[1] - a[1]) in ((0, 1), (1, 0))
        _require(beside and (layout.contains(a) or layout.contains(b)), "a wall is off the map")


def check_match(match: Match) -> None:
    scenario = match.scenario
    check_layout(scenario.layout)
    _require(abs(match.seed) < 10**100, "its seed is far too large")
    _require_in(scenario.rules, VOCABULARY.rule_sets, "rule set")
    _require(not scenario.unplayable and len(scenario.forces) <= MAX_SIDES, "its sides cannot be played")
    recruits = [recruit for force in scenario.forces for recruit in force.recruits]
    names = [each.name for each in recruits] + [force.name for force in scenario.forces]
    _require(len(set(names)) == len(names) and all(names), "two figures or sides have one name")
    for force in scenario.forces:
        _require_in(match.controls.get(force.name, force.control), [HUMAN, *VOCABULARY.ai_levels], "AI level")
    squares = [recruit.at for recruit in recruits]
    _require(all(map(scenario.layout.contains, squares)), "a figure starts off the map")
    squares = [recruit.at for force in scenario.forces for recruit in force.starters]
    _require(len(set(squares)) == len(squares), "two figures start on one square")
    for goal in (goal for force in scenario.forces for goal in force.goals):
        on_map = scenario.layout.contains(goal.start) and scenario.layout.contains(goal.to)
        edge_fits = goal.edge in (EDGES if goal.aim is GoalKind.ESCAPE else [""])
        _require(on_map and edge_fits and goal.needed > 0 and goal.who in (None, *names), "a goal is garbled")
    for fault in feature_faults(scenario):
        raise CorruptSave(fault)
    for name, hint in get_type_hints(Catalogue).items():
        if isinstance(index := getattr(scenario.catalogue, name), NameIndex):
            held = index.entries.values()
            _require(all(isinstance(each, get_args(hint)[0]) for each in held), f"its {name} are garbled")
    for line in match.script.lines if match.script else ():
        for name in (line.who, *line.target):
            _require_in(name, names, "figure")


class SaveValidator:
    """Checks a battle's snapshots and events against its match and its current figures."""

    def __init__(self, match: Match, now: Snapshot) -> None:
        self._scenario, self._layout = match.scenario, match.scenario.layout
        self._rules = RULE_SETS[match.scenario.rules]
        self._sides = [force.name for force in match.scenario.forces]
        self._figures = {each[Identity].name for each in now.figures}
        self._teams = {side.team for side in now.all(Side)}
        self._reserves = {r.name for force in match.scenario.forces for r in force.recruits if r.arrives}
        self._sound_figures: set[tuple[object, ...]] = set()  # each profile, with its classes of component
        created = {each.name for each in now.all(Identity)}
        for force in match.scenario.forces:
            for recruit in force.recruits:
                _require_in(recruit.name, created, "figure")

    def check_states(self, states: Sequence[Snapshot]) -> None:
        by_figures = defaultdict(list)
        for state in states:
            by_figures[self._check_state(state)].append(state)
        for names, alike in by_figures.items():
            self._check_fields(alike, names)

    def _check_state(self, state: Snapshot) -> frozenset[str]:
        """Returns the names of its figures."""
        for entity in state.entities:
            if Identity in entity:
                self._check_figure(entity)
            else:
                is_known_kind = entity.keys() <= _OTHER_ENTITIES
                _require(len(entity) == 1 and is_known_kind, "an entity is garbled")
        clock, figures, sides = state.clock, state.figures, state.all(Side)
        names = frozenset(each[Identity].name for each in figures)
        _require([side.name for side in sides] == self._sides, "its sides are not the scenario's")
        doors = [door.number for door in state.all(DoorState)]
        _require(doors == list(range(len(self._layout.doors))), "its doors are not the map's")
        _require(len(names) == len(figures) <= 2 * MAX_FIGURES, "two figures have one name")
        _require(names <= self._figures, "a figure has vanished")
        waiting = [each[Identity].name for each in state.reserves]
        _require(
            len(set(waiting) & (self._reserves - names)) == len(waiting), "its reinforcements are garbled"
        )
        in_time = 0 <= clock.round <= clock.max_rounds + 1 and 0 <= clock.segment <= NEVER
        in_time = in_time and 0 <= clock.surprise <= SEGMENTS
        _require(in_time and self._rules.is_valid_clock(clock), "its clock is impossible")
        _require(min(state.rolls.values(), default=0) >= 0, "a die has been rolled less than never")
        for side in sides:
            _require_in(side.control, [HUMAN, SCRIPT, *VOCABULARY.ai_levels], "AI level")
        standing = (f[Position] for f in figures if f[Status].fate in STANDING)
        taken = [at for each in standing if each.span in (1, 2) for at in footprint(each.at, each.span)]
        _require(len(set(taken)) == len(taken), "two figures stand on one square")
        for fault in dungeon_faults(self._scenario, state):
            raise CorruptSave(fault)
        return names

    def _check_figure(self, figure: Components) -> None:
        name, profile = figure[Identity].name, figure[Identity].profile
        if (make_up := (id(profile), *figure)) not in self._sound_figures:
            self._check_components(figure)
            self._sound_figures.add(make_up)
        gear, health = figure[Gear], figure[Health]
        _require_in(gear.in_hand.title, [weapon.title for weapon in profile.weapons], "weapon")
        missiles = {weapon.title for weapon in profile.weapons if weapon.ranges}
        _require(missiles <= gear.ammo.keys(), f"{name}'s ammunition is not counted")
        powerless = TurnBudget in figure and figure[Status].fate is Fate.FIGHTING and health.hp <= 0
        _require(not powerless, f"{name} fights on with no power")
        _require(health.full > 0, f"{name} never had any hit points")

    def _check_components(self, figure: Components) -> None:
        name, profile = figure[Identity].name, figure[Identity].profile
        needed = {*_REQUIRED, *(() if Reserve in figure else self._rules.figure_components)}
        needed |= {kind for kind, has in INNATE.items() if has(profile)}
        for kind in COMPONENT_TYPES.values():
            if (kind in needed) != (kind in figure) and (kind in needed or kind in _NEVER_GAINED):
                raise CorruptSave(f"{name} should {'' if kind in needed else 'not '}have {quoted(kind.tag)}")

    def check_events(self, events: Sequence[ev.Event]) -> None:
        by_class = defaultdict(list)
        for event in events:
            _require(event.round >= 0 and 0 <= event.segment <= NEVER, "its time is impossible")
            if isinstance(event, ev.FeatureSeen):
                is_known = is_known_feature(self._scenario, event.feature)
                _require(is_known, "there is no such door, trap or chest")
            elif isinstance(event, ev.NerveChanged):
                _require_in(event.nerve, list(Nerve), "nerve")
            elif isinstance(event, (ev.Arrived, ev.Sighted)):
                _require(event.figure.keys() >= _PUBLIC, "its figure is garbled")
            if not event.retold:  # an event made by the fog may leave blank whatever its team did not see
                by_class[type(event)].append(event)
        for kind, alike in by_class.items():
            names = self._figures | set(self._sides) if issubclass(kind, _ABOUT_SIDES) else self._figures
            if issubclass(kind, ev.ArrivalDelayed | ev.OrderSkipped):
                names = names | self._reserves
            self._check_fields(alike, names)

    def _check_fields(self, roots: Sequence[object], figures: Collection[str]) -> None:
        layout = self._layout
        for key, kind, values in nested_values(roots):
            if issubclass(kind, str):
                if key in _FIGURE_FIELDS:
                    _require_all_in(values, figures, "figure")
                elif key in _SIDE_FIELDS:
                    _require_all_in(values, self._sides, "side")
            elif issubclass(kind, int):
                if key == "door":
                    _require(set(values) <= set(range(len(layout.doors))), "there is no such door")
                elif key == "heading":
                    _require(set(values) <= set(range(8)), "a zone drifts in no direction")
                elif key in ("level", "attacks", "defences"):
                    _require(max(map(abs, values)) <= _MAX_DICE, f"its {key} is far too large")
            elif issubclass(kind, tuple) and key in _SQUARE_FIELDS:
                # An order keeps the square that it was given even if it has no use for it.
                may_be_unused = key == "to" and isinstance(roots[0], Snapshot)
                for at in dict.fromkeys(each for each in values if each and isinstance(each[0], int)):
                    if not layout.contains(at) and not (may_be_unused and max(map(abs, at)) <= MAX_SQUARES):
                        raise CorruptSave(f"{list(at)} is off the map")
            elif issubclass(kind, Act):
                _require(all(x.using or x.verb is not Verb.CAST for x in values), "a spell has no name")
            elif issubclass(kind, Knowledge):
                for each in values:
                    self._check_knowledge(each)
            elif issubclass(kind, Gear):
                is_counted = all(each.shot_in.keys() <= each.reloading.keys() for each in values)
                _require(is_counted, "a weapon's reloading is not counted")
            elif issubclass(kind, Identity):
                _require_all_in([each.team for each in values], self._teams, "team")
            elif issubclass(kind, Position | ev.Advanced):
                is_possible = all(each.span in (1, 2) and 0 <= each.facing < 8 for each in values)
                _require(is_possible, "a figure stands impossibly")

    def _check_knowledge(self, known: Knowledge) -> None:
        _require(all(0 <= door < len(self._layout.doors) for door in known.doors), "there is no such door")
        masks = (known.in_sight, known.explored, sum(known.last_round.values()))
        _require(max(masks) <= grid_of(self._layout).full_mask, "its fog reaches off the map")
        _require(set(known.marked) <= set(known.lost) <= self._figures, "its fog hides a stranger")
        _require(all(each.keys() >= _PUBLIC for each in known.lost.values()), "its fog is garbled")
