"""What a side knows when it must choose, as plain data. Only its view goes into it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.battle import events as ev
from game.battle.components import DoorState, Movement, Plan, Psionics, Side, Spellbook, StandingOrders, Zone
from game.battle.figure import Figure
from game.battle.objectives import Objective
from game.battle.ruleset import RuleSet
from game.battle.snapshot import Snapshot, copied
from game.battle.view import View
from game.battle.world import Components
from game.board.layout import Layout
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Spell
from game.content.files.toml_reader import TomlFile
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FORMAT, MemberForm

_WISDOM = 15  # that a cleric is supposed to have


@dataclass(frozen=True, slots=True)
class Observation:
    """It holds no seed, and nothing that changes while another side gives its orders."""

    side: str
    state: Snapshot  # never played on: each imagined battle has a copy
    layout: Layout
    rules: type[RuleSet]
    options: Mapping[str, bool]
    sunlight: bool
    objectives: tuple[Objective, ...]


def observe(view: View, book: Catalogue) -> Observation:
    """`book` is the catalogue, which any player may look things up in."""
    present = {figure.name for figure in view.figures}
    board = view.board
    entities = [
        *(Components.of(_side(view, side)) for side in view.sides),
        *(Components.of(DoorState(i, i in board.open_doors)) for i in range(len(board.layout.doors))),
        *(_components(view, figure, book, present) for figure in view.figures),
        *(Components.of(_zone(view, zone, present)) for zone in view.zones),
    ]
    state = Snapshot(view.clock, entities)
    options = {**view.rules.chosen, "fog": False, "open_table": False}
    return Observation(
        view.side, copied(state), view.board.layout, type(view.rules), options, view.sunlight, view.objectives
    )


def _side(view: View, side: Side) -> Side:
    """Fog hides a foe's count of losses. Those that lie in sight are taken to be old news."""
    lost = [f for f in view.figures if f.lost and f.own_side == side.name]
    if view.survey and not view.is_friendly(side.name):
        side = replace(side, losses=len(lost), leaders_lost=sum(each.profile.leader for each in lost))
    progress = {each.number: view.progress(each) for each in view.objectives if each.side == side.name}
    return replace(side, control="", progress=progress)


def _zone(view: View, zone: Zone, present: set[str]) -> Zone:
    """One whose maker has not been seen is put down to a foe who has."""
    foe = next((each for each in view.figures if not view.is_friendly(each.side)), view.figures[0])
    return replace(
        zone,
        by=zone.by if zone.by in present else foe.name,
        follows=zone.follows if zone.follows in present else None,
    )


def _components(view: View, figure: Figure, book: Catalogue, present: set[str]) -> Components:
    status = replace(figure.status, why="")
    no_orders = replace(status, casting=False, charging=False), Plan(), Movement()
    if not view.commands(figure.side):  # an ally too, who may still be making up its mind
        spells, points = _likely_spells(view, figure, book), figure.profile.psionic
        guessed = Spellbook(spells) if spells else None, Psionics(points, points) if points else None
        return Components.of(*figure.components.values(), *no_orders, StandingOrders(), *guessed)
    plan, march = view.plan(figure), view.movement(figure)
    named = (*(plan.act.targets if plan.act else ()), march.go and march.go.target, march.watched_by)
    orders = (status,) if present.issuperset(filter(None, named)) else no_orders
    return Components.of(*view.components(figure).values(), *orders)


def _likely_spells(view: View, figure: Figure, book: Catalogue) -> list[Spell]:
    """What such a figure usually has, less what it has been seen to use."""
    if view.rules.numbers(figure) or not figure.fighting:
        return []
    spells = list(_usual_spells(figure.identity.own_profile or figure.profile, book))
    for event in view.events()[0] if spells else ():
        if isinstance(event, ev.Cast | ev.Spoiled) and event.who == figure.name:
            used = next((each for each in spells if each.name == event.spell), None)
            if not used and event.spell in book.spells.things:  # it took the place of one of its level
                lists = book.spells[event.spell].lists.items()
                used = next((each for each in reversed(spells) if each.lists.items() & lists), None)
            if used and not used.at_will:
                spells.remove(used)
    return spells


def _usual_spells(profile: Profile, book: Catalogue) -> tuple[Spell, ...]:
    unit = book.units.things.get(profile.unit)
    if not unit or not (unit.spells or unit.abilities):
        return ()
    keys = {"unit": profile.unit, "wis": _WISDOM} | ({"level": profile.level} if profile.level else {})
    document = TomlFile.of(keys, "")
    return (
        FigureFactory(document.fill(MemberForm, FORMAT), unit, book, document, ()).recruit(unit.name).spells
    )
