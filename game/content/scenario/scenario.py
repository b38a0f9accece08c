"""The `Scenario` and its forces, and reading and validating them."""

from collections import ChainMap, Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.board.board import Board, initial_board
from game.board.geometry import footprint
from game.board.layout import Layout, Light, Square
from game.content.catalogue.catalogue import Catalogue, Definitions
from game.content.catalogue.checks.validation import EffectChecks
from game.content.catalogue.profile import ON_TRIGGER, Recruit
from game.content.catalogue.records import Unit
from game.content.catalogue.user_definitions import with_own_rows
from game.content.characters.classes import find_unit
from game.content.files.errors import Problem, printable, quoted, warn
from game.content.files.toml_reader import Location, TomlFile, read_text
from game.content.library.reading import user_library
from game.content.names import UnknownName, folded, match_name
from game.content.scenario.crowds import free_squares_round
from game.content.scenario.deployment_zones import check_clear, read_zones
from game.content.scenario.feature_reader import FeatureReader, rows_with_keys
from game.content.scenario.features import Features
from game.content.scenario.figure_factory import FigureFactory, stored_keys
from game.content.scenario.form import FORMAT, MAX_FIGURES, TRIGGER, FigureForm, ScenarioForm
from game.content.scenario.goals import GoalReader, ScenarioGoal, check_in_time
from game.content.scenario.map_picture import MapPicture, read_picture
from game.content.scenario.map_reader import check_open_ground, read_lights, read_map

HUMAN = "human"
_TRUE, _FALSE = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The valid names that the higher layers supply. The first of each is the default."""

    rule_sets: Mapping[str, Mapping[str, bool]]  # with each one's options
    ai_levels: Sequence[str]
    effect_checks: EffectChecks


@dataclass(frozen=True, slots=True)
class SentWarband:
    """What is needed to write a warband's survivors, even from a save."""

    name: str
    digest: str  # of its file's text
    names: Mapping[str, str]  # each member's own name, by its name in the battle
    definitions: str  # its own rows, as JSON


@dataclass(frozen=True, slots=True)
class Force:
    """A side as its scenario gives it."""

    name: str
    team: str
    control: str
    recruits: tuple[Recruit, ...]
    zone: frozenset[Square] = frozenset()  # where its player may place them
    goals: tuple[ScenarioGoal, ...] = ()
    warband: SentWarband | None = None  # if one has taken its place

    @property
    def starters(self) -> tuple[Recruit, ...]:
        """The figures that are on the map when the battle begins."""
        return tuple(recruit for recruit in self.recruits if not recruit.arrives)

    @property
    def announced(self) -> tuple[Recruit, ...]:
        """The figures that a player may be told of. Those that wait on a trigger are a secret."""
        return tuple(recruit for recruit in self.recruits if recruit.arrives != ON_TRIGGER)


@dataclass(frozen=True, slots=True)
class Scenario:
    source: str
    name: str
    briefing: str
    rules: str
    options: Mapping[str, bool]
    surprise: bool
    sunlight: bool
    max_rounds: int
    layout: Layout
    forces: tuple[Force, ...]
    catalogue: Catalogue = field(compare=False, repr=False)  # with the library's and its own
    dark: bool = False  # it matters only under fog
    lights: tuple[Light, ...] = ()
    picture: MapPicture | None = None  # shown in place of the painted mat
    features: Features = field(default_factory=Features)

    @property
    def is_dungeon(self) -> bool:
        """Whether it is explored at a dungeon's pace. Secrets do not count, or that would give them away."""
        features, doors = self.features, self.layout.doors
        recruits = (recruit for force in self.forces for recruit in force.recruits)
        foes = (each for force in self.forces if force.team != self.forces[0].team for each in force.recruits)
        return (
            bool(features.chests or features.triggers)
            or not all(note.secret for note in features.notes)
            or not all(door.is_plain or door.secret for door in doors)
            or any(each.asleep for each in recruits)
            or any(each.gold and not each.profile.hero for each in foes)
        )

    @property
    def has_features(self) -> bool:
        """Whether there is anything for a team to discover."""
        return bool(self.features) or self.is_dungeon or not all(each.is_plain for each in self.layout.doors)

    @property
    def key_names(self) -> set[str]:
        """Of the items that unlock its doors and chests, folded."""
        keys = (*(each.key for each in self.layout.doors), *(each.key for each in self.features.chests))
        return set(map(folded, filter(None, keys)))

    @property
    def figures(self) -> int:
        return sum(len(force.recruits) for force in self.forces)

    @property
    def unplayable(self) -> Problem | None:
        if not self.figures:
            fault = "there are no figures yet. Add some to two sides to play it."
        elif len({force.team for force in self.forces if force.recruits}) < 2:
            fault = "nobody has a foe yet. Add figures to another side to play it."
        else:
            return None
        return Problem(self.source, "sides", fault)


def read_option(name: str, value: object, known: Sequence[str]) -> tuple[str, bool]:
    option, word = match_name("option", name, known), str(value).strip().lower()
    if word not in _TRUE + _FALSE:
        raise ValueError(f"{quoted(value)} will not do. Write true or false.")
    return option, word in _TRUE


def read_scenario(path: Path, vocabulary: Vocabulary, rules: str | None = None) -> Scenario:
    return parse_scenario(read_text(path), str(path), vocabulary, rules)


def parse_scenario(text: str, source: str, vocabulary: Vocabulary, rules: str | None = None) -> Scenario:
    """`rules` overrides the file's own rule set."""
    scenario = build_scenario(TomlFile(text, source), vocabulary, rules)
    for fault in token_faults(recruit for force in scenario.forces for recruit in force.recruits):
        warn(source, fault)
    return scenario


def token_faults(recruits: Iterable[Recruit]) -> dict[str, Recruit]:
    """Why each token picture that cannot be shown cannot, with a figure that has it."""
    return {token.fault: each for each in recruits if (token := each.profile.token) and token.fault}


def build_scenario(
    file: TomlFile,
    vocabulary: Vocabulary,
    rules: str | None = None,
    layout: Layout | None = None,
    below: Definitions | None = None,
) -> Scenario:
    """A caller that has already read the map's rows, walls and doors can pass them as `layout`.

    `below` is what the file's own definitions are laid over, in place of the user's library.
    """
    source = file.source
    form = file.validate(ScenarioForm, FORMAT)
    layout = layout or read_map(form.map, file)
    lights = read_lights(form.map, layout, file)
    picture = read_picture(form.map, layout, file)
    chosen = rules or next(iter(vocabulary.rule_sets))
    if form.rules and not rules:
        try:
            chosen = match_name("rule set", form.rules, vocabulary.rule_sets)
        except UnknownName as unknown:
            file.report(["rules"], f"{unknown} As the file stands, `--rules {chosen}` plays it.")
    options = {"fog": True} if form.map.dark else {}
    every_option = [option for offered in vocabulary.rule_sets.values() for option in offered]
    for name, value in form.options.items():
        with file.at("options", name):
            options.update([read_option(name, value, every_option)])
    checks = vocabulary.effect_checks
    below = below or user_library(checks).definitions
    catalogue = with_own_rows(
        below, file, rows_with_keys(form.rows(), form.map.keys, below.catalogue), checks
    )
    forces = _ForceReader(form, catalogue, initial_board(layout), file).forces(vocabulary.ai_levels)
    recruits = [recruit for force in forces for recruit in force.recruits]
    features = FeatureReader(form, layout, catalogue, recruits, file).read()
    file.raise_problems()
    return Scenario(
        source=source,
        name=form.name or printable(Path(source).stem),
        briefing=form.briefing,
        rules=chosen,
        options=options,
        surprise=form.surprise,
        sunlight=form.map.sunlight,
        max_rounds=form.max_rounds,
        layout=layout,
        forces=forces,
        catalogue=catalogue,
        dark=form.map.dark,
        lights=lights,
        picture=picture,
        features=features,
    )


class _ForceReader:
    """Builds the forces, giving every figure a unique name and its own squares."""

    def __init__(self, form: ScenarioForm, catalogue: Catalogue, board: Board, file: TomlFile) -> None:
        self.form, self.catalogue, self.board, self.file = form, catalogue, board, file
        self.names: set[str] = set()
        self.groups: dict[str, tuple[str, str | int]] = {}  # the name and side of each, by folded name
        self.numbers: Counter[str] = Counter()
        self.occupants: dict[Square, str] = {}
        self.built: dict[tuple[str, str | None], Recruit] = {}

    def forces(self, ai_levels: Sequence[str]) -> tuple[Force, ...]:
        sides = self.form.sides
        total = sum(figure.count for side in sides for figure in side.figures)
        if total > MAX_FIGURES:
            self.file.report(["sides"], f"there are {total} figures. The limit is {MAX_FIGURES}.")
            return ()
        for i, side in enumerate(sides):
            self._claim_name(side.name, ("sides", i))
            for j, figure in enumerate(side.figures):
                if figure.count == 1:
                    self._claim_name(figure.name, ("sides", i, "figures", j))
        forces, zones = [], read_zones(sides, self.board.layout, self.file)
        rows = [
            [self._recruits(figure, ("sides", i, "figures", j)) for j, figure in enumerate(side.figures)]
            for i, side in enumerate(sides)
        ]
        for i, side in enumerate(sides):
            control = ai_levels[0] if i else HUMAN
            with self.file.at("sides", i, "control"):
                control = match_name("control", side.control or control, [HUMAN, *ai_levels])
            recruits, others = list[Recruit](), frozenset[Square]().union(*zones[:i], *zones[i + 1 :])
            for j, copies in enumerate(rows[i]):
                with self.file.at("sides", i, "figures", j, "count"):
                    recruits += self._spread(copies, others)
            team = folded(side.team or side.name)
            forces.append(Force(side.name, team, control, tuple(recruits), zones[i]))
        for i, force in enumerate(forces):
            own = {recruit.name for recruit in force.recruits}
            with self.file.at("sides", i, "deploy"):
                check_clear(force.zone, {at: name for at, name in self.occupants.items() if name not in own})
        return self._with_goals(forces)

    def _with_goals(self, forces: Sequence[Force]) -> tuple[Force, ...]:
        pairs = list(zip(self.form.sides, forces, strict=True))
        teams = {recruit.name: force.team for force in forces for recruit in force.recruits}
        # A figure with a fault of its own is not also reported as missing.
        teams |= {
            each.name: force.team
            for side, force in pairs
            for each in side.figures
            if each.name and each.count == 1
        }
        reader, done = GoalReader(self.file, self.board.layout, self.form.max_rounds, teams), []
        for i, (side, force) in enumerate(pairs):
            at = "sides", i, "goals"
            goals = tuple(reader.read(each, force.team, (*at, j)) for j, each in enumerate(side.goals))
            done.append(replace(force, goals=goals))
        return tuple(done)

    def _claim_name(self, name: str | None, location: Location) -> None:
        if name and name.casefold() in self.names:
            fault = f"{quoted(name)} is already the name of a figure or a side. Give each its own."
            self.file.report([*location, "name"], fault)
        self.names.add((name or "").casefold())

    def _claim_group(self, typed: str, side: str | int) -> str:
        """The group's name as it was first spelt."""
        name, owner = self.groups.setdefault(folded(typed), (typed, side))
        if owner != side:
            raise ValueError(f"{quoted(typed)} is a group of another side. Give this one its own name.")
        return name

    def _numbered_name(self, stem: str) -> str:
        while True:
            self.numbers[stem.casefold()] += 1
            name = f"{stem} {self.numbers[stem.casefold()]}"
            if name.casefold() not in self.names:
                return name

    def _recruits(self, form: FigureForm, location: Location) -> list[Recruit]:
        """One for each of its `count`, all still on its own square."""
        with self.file.at(*location, "unit"):
            unit = find_unit(self.catalogue, form.unit)
            stem = (form.name or "")[:75].rstrip() or unit.name.capitalize()
            name = (form.count == 1 and form.name) or self._numbered_name(stem)
            recruit = self._built(form, unit, name, location)
            if form.group:
                with self.file.at(*location, "group"):
                    recruit = replace(recruit, group=self._claim_group(form.group, side=location[1]))
            if form.arrives == TRIGGER:
                recruit = replace(recruit, arrives=ON_TRIGGER)
                if not form.group:
                    fault = 'a trigger brings a group. Give this figure one, like group = "patrol".'
                    self.file.report([*location, "arrives"], fault)
            elif isinstance(form.arrives, int):
                recruit = replace(recruit, arrives=form.arrives)
                with self.file.at(*location, "arrives"):
                    check_in_time(form.arrives, self.form.max_rounds)
            with self.file.at(*location, "at"):
                self._occupy_squares(recruit)
            return [
                recruit,
                *(replace(recruit, name=self._numbered_name(stem)) for _ in range(1, form.count)),
            ]
        return []

    def _built(self, form: FigureForm, unit: Unit, name: str, location: Location) -> Recruit:
        """Figures that are alike are built once, unless they have faults to report."""
        key, faults = (stored_keys(form), form.facing), len(self.file.problems)
        if alike := self.built.get(key):
            return replace(alike, name=name, at=form.at)
        recruit = FigureFactory(form, unit, self.catalogue, self.file, location).recruit(name, form.at)
        if len(self.file.problems) == faults:
            self.built[key] = recruit
        return recruit

    def _spread(self, copies: list[Recruit], barred: frozenset[Square]) -> list[Recruit]:
        """Move all but the first to the nearest free squares. Reinforcements find their own."""
        if len(copies) < 2 or copies[0].arrives or self.board.solid(copies[0].at):
            return copies
        first, placed = copies[0], copies[:1]
        taken = ChainMap(self.occupants, dict.fromkeys(barred, ""))
        squares = free_squares_round(self.board, first.at, first.profile.span, taken)
        for recruit, at in zip(copies[1:], squares, strict=False):
            placed.append(replace(recruit, at=at))
            self._occupy_squares(placed[-1])
        if len(placed) < len(copies):
            raise ValueError(f"there is room for only {len(placed)} round {list(first.at)}. Write fewer.")
        return placed

    def _occupy_squares(self, recruit: Recruit) -> None:
        check_open_ground(recruit.at, self.board.layout, "figure")
        if recruit.arrives:
            return  # it takes the nearest free square
        for square in footprint(recruit.at, self.board.span_at(recruit.at, recruit.profile.span)):
            if occupant := self.occupants.get(square):
                raise ValueError(f"{occupant} already stands on {list(square)}. Move one of them.")
            self.occupants[square] = recruit.name
