"""What a side knows when it must choose, as plain data. It is built from the side's view alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from game.battle import events as ev
from game.battle.components import DoorState, Movement, Plan, Psionics, Side, Spellbook, StandingOrders, Zone
from game.battle.figure import Figure
from game.battle.objectives import Objective
from game.battle.ruleset import RuleSet
from game.battle.snapshot import Snapshot, copied
from game.battle.view import View
from game.battle.world import Components
from game.board.layout import Layout
from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Spell
from game.content.characters.classes import unit_or_none
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FORMAT

_ASSUMED_WISDOM = 15  # for a foe's cleric


@dataclass(frozen=True, slots=True)
class Observation:
    """Holds no seed, and nothing that changes while another side gives its orders."""

    side: str
    state: Snapshot  # never played on: each rollout has a copy
    layout: Layout
    rules: type[RuleSet]
    options: Mapping[str, bool]
    sunlight: bool
    objectives: tuple[Objective, ...]
    catalogue: Catalogue | None = field(default=None, compare=False)  # only if a rollout may summon from it


def observe(view: View, catalogue: Catalogue) -> Observation:
    """The catalogue is public, so any side may use it."""
    present = {figure.name for figure in view.figures}
    board = view.board
    entities = [
        *(Components.of(_side(view, side)) for side in view.sides),
        *(Components.of(DoorState(i, i in board.open_doors)) for i in range(len(board.layout.doors))),
        *(_components(view, figure, catalogue, present) for figure in view.figures),
        *(Components.of(_zone(view, zone, present)) for zone in view.zones),
    ]
    state = copied(Snapshot(view.clock, entities))
    rules, options = type(view.rules), {**view.rules.chosen, "fog": False, "open_table": False}
    effects = (effect for book in state.all(Spellbook) for spell in book.spells for effect in spell.effects)
    needs_units = catalogue is not default_catalogue() and any(each.summons for each in effects)
    own = catalogue if needs_units else None
    return Observation(
        view.side, state, board.bare.layout, rules, options, view.sunlight, view.objectives, own
    )


def _side(view: View, side: Side) -> Side:
    """Fog hides a foe's count of losses, so only those in sight are counted."""
    lost = [f for f in view.figures if f.is_casualty and f.own_side == side.name]
    if view.fog_info and not view.is_friendly(side.name):
        side = replace(side, losses=len(lost), leaders_lost=sum(each.profile.leader for each in lost))
    progress = {each.number: view.progress(each) for each in view.objectives if each.side == side.name}
    return replace(side, control="", progress=progress, retreating=False)


def _zone(view: View, zone: Zone, present: set[str]) -> Zone:
    """A zone whose maker has not been seen is attributed to a foe that has."""
    foe = next((each for each in view.figures if not view.is_friendly(each.side)), view.figures[0])
    by = zone.by if zone.by in present else foe.name
    return replace(zone, by=by, follows=zone.follows if zone.follows in present else None)


def _components(view: View, figure: Figure, catalogue: Catalogue, present: set[str]) -> Components:
    status = replace(figure.status, why="")
    no_orders = replace(status, casting=False, charging=False), Plan(), Movement()
    if not view.commands(figure.side):  # an ally too, whose orders may still change
        spells, points = _likely_spells(view, figure, catalogue), figure.profile.psionic
        guessed = Spellbook(spells) if spells else None, Psionics(points, points) if points else None
        return Components.of(*figure.components.values(), *no_orders, StandingOrders(), *guessed)
    plan, movement = view.plan(figure), view.movement(figure)
    named = (*(plan.act.targets if plan.act else ()), movement.go and movement.go.target, movement.watched_by)
    orders = (status,) if present.issuperset(filter(None, named)) else no_orders
    return Components.of(*view.components(figure).values(), *orders)


def _likely_spells(view: View, figure: Figure, catalogue: Catalogue) -> list[Spell]:
    """What such a figure usually has, less what it has been seen to use."""
    if view.rules.build_numbers(figure) or not figure.fighting:
        return []
    spells = list(_usual_spells(figure.identity.own_profile or figure.profile, catalogue))
    for event in view.events()[0] if spells else ():
        if isinstance(event, ev.SpellCast | ev.SpellSpoiled) and event.who == figure.name:
            used = next((each for each in spells if each.name == event.spell), None)
            if not used and event.spell in catalogue.spells.entries:  # it took the place of one of its level
                lists = catalogue.spells[event.spell].lists.items()
                used = next((each for each in reversed(spells) if each.lists.items() & lists), None)
            if used and not used.at_will:
                spells.remove(used)
    return spells


def _usual_spells(profile: Profile, catalogue: Catalogue) -> tuple[Spell, ...]:
    unit = unit_or_none(catalogue, profile.unit)
    if not unit or not (unit.spells or unit.abilities or profile.classes):
        return ()
    level = {"level": profile.level_text} if profile.level else {}
    file = TomlFile.from_data({"unit": profile.unit, "wis": _ASSUMED_WISDOM, **level}, "")
    return (
        FigureFactory(file.validate(Character, FORMAT), unit, catalogue, file, ()).recruit(unit.name).spells
    )
