"""Reading a scenario, and checking that it makes sense."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.board.board import Board, first_board
from game.board.geometry import footprint
from game.board.layout import Layout, Light, Square
from game.content.catalogue.catalogue import TABLES, Catalogue, read_catalogue
from game.content.catalogue.profile import Recruit
from game.content.catalogue.validation import EffectChecks
from game.content.files.errors import Problem, plain, quoted
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import Location, TomlFile, read_text
from game.content.names import UnknownName, choose, folded
from game.content.scenario.deployment_zones import check_clear, read_zones
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FORMAT, MOST_FIGURES, FigureForm, ScenarioForm
from game.content.scenario.goals import Goal, GoalReader, check_in_time
from game.content.scenario.map_picture import MapPicture, read_picture
from game.content.scenario.map_reader import check_open_ground, read_lights, read_map

HUMAN = "human"
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The names that the layers above have to offer. The first of each is the default."""

    rule_sets: Mapping[str, Mapping[str, bool]]  # with each one's options
    ai_levels: Sequence[str]
    effect_checks: EffectChecks


@dataclass(frozen=True, slots=True)
class Force:
    """A side as its scenario gives it."""

    name: str
    team: str
    control: str
    recruits: tuple[Recruit, ...]
    zone: frozenset[Square] = frozenset()  # where its player may place them
    goals: tuple[Goal, ...] = ()

    @property
    def starters(self) -> tuple[Recruit, ...]:
        """Those who are on the table as the battle begins."""
        return tuple(recruit for recruit in self.recruits if not recruit.arrives)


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
    catalogue: Catalogue = field(compare=False, repr=False)  # the catalogue, with its own definitions
    dark: bool = False  # it matters only under fog
    lights: tuple[Light, ...] = ()
    picture: MapPicture | None = None  # shown in place of the painted mat

    @property
    def figures(self) -> int:
        return sum(len(force.recruits) for force in self.forces)

    @property
    def unplayable(self) -> Problem | None:
        if not self.figures:
            return Problem(
                self.source, "sides", "there are no figures yet. Add some to two sides to play it."
            )
        if len({force.team for force in self.forces if force.recruits}) < 2:
            return Problem(
                self.source, "sides", "nobody has a foe yet. Add figures to another side to play it."
            )
        return None


def read_option(name: str, value: object, known: Sequence[str]) -> tuple[str, bool]:
    option, truth = choose("option", name, known), _TRUTHS.get(str(value).strip().lower())
    if truth is None:
        raise ValueError(f"{quoted(value)} will not do. Write true or false.")
    return option, truth


def read_scenario(path: Path, vocabulary: Vocabulary, rules: str | None = None) -> Scenario:
    return parse_scenario(read_text(path), str(path), vocabulary, rules)


def parse_scenario(text: str, source: str, vocabulary: Vocabulary, rules: str | None = None) -> Scenario:
    """`rules` stands in for the file's own choice of rule set."""
    return scenario_of(TomlFile(text, source), vocabulary, rules)


def scenario_of(
    document: TomlFile, vocabulary: Vocabulary, rules: str | None = None, layout: Layout | None = None
) -> Scenario:
    """`layout` stands in for the map's rows, walls and doors, for a caller that has read them already."""
    source = document.source
    form = document.fill(ScenarioForm, FORMAT)
    layout = layout or read_map(form.map, document)
    lights = read_lights(form.map, layout, document)
    picture = read_picture(form.map, layout, document)
    chosen = rules or next(iter(vocabulary.rule_sets))
    if form.rules and not rules:
        try:
            chosen = choose("rule set", form.rules, vocabulary.rule_sets)
        except UnknownName as unknown:
            document.report(["rules"], f"{unknown} As the file stands, `--rules {chosen}` plays it.")
    options = {"fog": True} if form.map.dark else {}
    every_option = [option for offered in vocabulary.rule_sets.values() for option in offered]
    for name, value in form.options.items():
        with document.at("options", name):
            options.update([read_option(name, value, every_option)])
    own = {table: getattr(form, table) for table in TABLES}
    book = read_catalogue(ASSETS, vocabulary.effect_checks, (document, own) if any(own.values()) else None)
    forces = _Roster(form, book, first_board(layout), document).forces(vocabulary.ai_levels)
    document.finish()
    return Scenario(
        source=source,
        name=form.name or plain(Path(source).stem),
        briefing=form.briefing,
        rules=chosen,
        options=options,
        surprise=form.surprise,
        sunlight=form.map.sunlight,
        max_rounds=form.max_rounds,
        layout=layout,
        forces=forces,
        catalogue=book,
        dark=form.map.dark,
        lights=lights,
        picture=picture,
    )


class _Roster:
    """Names and places every figure, each differently."""

    def __init__(self, form: ScenarioForm, book: Catalogue, board: Board, document: TomlFile) -> None:
        self.form, self.book, self.board, self.document = form, book, board, document
        self.names: set[str] = set()
        self.numbers: Counter[str] = Counter()
        self.places: dict[Square, str] = {}

    def forces(self, ai_levels: Sequence[str]) -> tuple[Force, ...]:
        sides = self.form.sides
        total = sum(len(side.figures) for side in sides)
        if total > MOST_FIGURES:
            self.document.report(["sides"], f"there are {total} figures. The limit is {MOST_FIGURES}.")
            return ()
        for i, side in enumerate(sides):
            self._claim(side.name, ("sides", i))
            for j, figure in enumerate(side.figures):
                self._claim(figure.name, ("sides", i, "figures", j))
        forces, zones = [], read_zones(sides, self.board.layout, self.document)
        for i, side in enumerate(sides):
            control = ai_levels[0] if i else HUMAN
            with self.document.at("sides", i, "control"):
                control = choose("control", side.control or control, [HUMAN, *ai_levels])
            recruits = [
                self._recruit(figure, ("sides", i, "figures", j)) for j, figure in enumerate(side.figures)
            ]
            team = folded(side.team or side.name)
            forces.append(Force(side.name, team, control, tuple(filter(None, recruits)), zones[i]))
        for i, force in enumerate(forces):
            own = {recruit.name for recruit in force.recruits}
            with self.document.at("sides", i, "deploy"):
                check_clear(force.zone, {at: name for at, name in self.places.items() if name not in own})
        return self._with_goals(forces)

    def _with_goals(self, forces: Sequence[Force]) -> tuple[Force, ...]:
        pairs = list(zip(self.form.sides, forces, strict=True))
        teams = {recruit.name: force.team for force in forces for recruit in force.recruits}
        # A figure with a fault of its own is not also reported as missing.
        teams |= {each.name: force.team for side, force in pairs for each in side.figures if each.name}
        reader, done = GoalReader(self.document, self.board.layout, self.form.max_rounds, teams), []
        for i, (side, force) in enumerate(pairs):
            goals = (
                reader.read(each, force.team, ("sides", i, "goals", j)) for j, each in enumerate(side.goals)
            )
            done.append(replace(force, goals=tuple(goals)))
        return tuple(done)

    def _claim(self, name: str | None, location: Location) -> None:
        if name and name.casefold() in self.names:
            fault = f"{quoted(name)} is already the name of a figure or a side. Give each its own."
            self.document.report([*location, "name"], fault)
        self.names.add((name or "").casefold())

    def _numbered(self, unit: str) -> str:
        while True:
            self.numbers[unit] += 1
            name = f"{unit.capitalize()} {self.numbers[unit]}"
            if name.casefold() not in self.names:
                return name

    def _recruit(self, form: FigureForm, location: Location) -> Recruit | None:
        with self.document.at(*location, "unit"):
            unit = self.book.units[form.unit]
            name = form.name or self._numbered(unit.name)
            recruit = FigureFactory(form, unit, self.book, self.document, location).recruit(name, form.at)
            if form.arrives:
                recruit = replace(recruit, arrives=form.arrives)
                with self.document.at(*location, "arrives"):
                    check_in_time(form.arrives, self.form.max_rounds)
            with self.document.at(*location, "at"):
                self._place(recruit)
            return recruit
        return None

    def _place(self, recruit: Recruit) -> None:
        check_open_ground(recruit.at, self.board.layout, "figure")
        if recruit.arrives:
            return  # it takes the nearest free square
        for square in footprint(recruit.at, self.board.span_at(recruit.at, recruit.profile.span)):
            if square in self.places:
                raise ValueError(f"{self.places[square]} already stands on {list(square)}. Move one of them.")
            self.places[square] = recruit.name
