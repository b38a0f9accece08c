"""What the roster says of each figure. The numbers and sentences are the character sheet's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.battle.components import Morale, Position, Psionics, StandingOrders
from game.battle.dice import Dice
from game.battle.figure import Figure
from game.battle.ruleset import RuleSet
from game.battle.spawning import figure_components
from game.content.catalogue.profile import HitPoints, Recruit
from game.content.catalogue.records import Spell
from game.content.notation import signed
from game.content.phrases import capital, counted
from game.content.scenario.figure_factory import character_of
from game.content.scenario.scenario import Force, Scenario
from game.editing.warband.gear import Piece, has_charges
from game.match.library import RULE_SETS
from game.rules import morale
from game.rules.attack import front_ac
from game.text.effects import describe_riders
from game.window.art.miniatures import Outfit
from game.window.screens.sheet import entries, numbers
from game.window.screens.sheet.facts import SheetFacts
from game.window.stage.stage import assign_variants, outfit_of

Labelled = tuple[str, str]  # a label, and its number or text
_MAX_DAMAGE_LETTERS = 11  # that fit in a number's box


class StatBlock(NamedTuple):
    """Figures that have the same one share an entry."""

    kind: str
    numbers: tuple[Labelled, ...]
    saves: tuple[Labelled, ...]
    lines: tuple[Labelled, ...]


@dataclass(frozen=True, slots=True)
class PrintedFigure:
    recruit: Recruit
    figure: Figure
    outfit: Outfit
    block: StatBlock
    hit_points: int  # the most that it can have, if they are rolled
    wounds: int
    is_rolled: bool
    has_build: bool  # under these rules, in place of its gear and spells
    spells: tuple[Spell, ...]  # with its powers, and those of its items


@dataclass(frozen=True, slots=True)
class PrintedSide:
    force: Force
    style: int
    figures: tuple[PrintedFigure, ...]
    has_morale: bool  # under these rules

    def morale_of(self, figures: list[PrintedFigure]) -> int | None:
        """The score of figures that check together. None if they never check."""
        checks = self.has_morale and any(Morale in each.figure.components for each in figures)
        return morale.score([each.figure for each in figures]) if checks else None


def printed_sides(scenario: Scenario, styles: Mapping[str, int]) -> list[PrintedSide]:
    rules = RULE_SETS[scenario.rules](scenario.options)
    has_morale = any(isinstance(each, morale.MoraleSystem) for each in rules.systems())
    variants = iter(assign_variants(each.profile for force in scenario.forces for each in force.recruits))
    return [
        PrintedSide(
            force,
            styles[force.name],
            tuple(
                _printed(scenario, rules, force, each, next(variants), has_morale) for each in force.recruits
            ),
            has_morale,
        )
        for force in scenario.forces
        if force.recruits
    ]


def _printed(
    scenario: Scenario, rules: RuleSet, force: Force, recruit: Recruit, variant: int, has_morale: bool
) -> PrintedFigure:
    position = Position(recruit.at, recruit.profile.span, 0)
    awake = replace(recruit, asleep=False)
    figure = Figure(figure_components(force, awake, position, StandingOrders(), Dice(0)))
    least, most = numbers.hit_point_range(recruit.hit_points)
    # A dragon's saves depend on its hit points, so they are better only if those are known.
    profile, build = figure.profile if least == most else recruit.profile, rules.build_numbers(figure)
    if build:
        least = most = build.power
    facts = SheetFacts(
        name=recruit.name,
        profile=profile,
        outfit=outfit_of(profile, profile.weapons[0], variant),
        catalogue=scenario.catalogue,
        hp=most,
        full=most,
        ac=front_ac(figure),
        in_hand=profile.weapons[0].title,
        form=character_of(recruit),
        pieces=[Piece(each) for each in recruit.possessions],
        spells=recruit.spells,
        ammo=dict(recruit.ammo),
        pace=rules.pace(figure),
        speeds={each.title: rules.speed(figure, each) for each in profile.weapons},
        psionics=Psionics(profile.psionic, profile.psionic) if profile.psionic else None,
        numbers=build,
    )
    shown = [(each.label, each.value) for each in numbers.combat_numbers(facts)[1:]]
    if build:
        shown.append(("a move", f"{facts.pace:g} ft"))
    else:
        shown = list((dict(shown) | {"damage": _damage_text(facts)}).items())
        rate = (
            ("move / fly", f"{profile.move}/{profile.fly}")
            if profile.fly
            else ("move rate", str(profile.move))
        )
        shown.insert(-1, rate)
    if has_morale:
        shown.append(("morale", str(morale.score([figure])) if Morale in figure.components else "—"))
    saves = () if build else tuple((each.label, each.value) for each in numbers.saves(facts))
    lines = [("Hit points", f"Roll {_dice_text(recruit.hit_points)}.")] * (least < most)
    lines += [] if build else [*_gear_lines(facts, recruit.gold), *_spell_lines(facts)]
    lines += [("Light", f"It lights {profile.light} ft round it.")] * bool(profile.light)
    lines += _note_lines(facts, said=" ".join(text for _, text in lines))
    if not build and profile.classes and facts.form:
        lines.append(("Abilities", f"{', '.join(f'{x.label} {x.value}' for x in numbers.abilities(facts))}."))
    block = StatBlock(_kind(facts), tuple(shown), saves, _merged(lines))
    wounds = 0 if build else recruit.hit_points.wounds
    spells = () if build else (*recruit.spells, *recruit.under, *profile.auras)
    return PrintedFigure(
        recruit, figure, facts.outfit, block, most, wounds, least < most, bool(build), spells
    )


def _damage_text(facts: SheetFacts) -> str:
    """Each blow's, if they differ: the first alone would understate claws and a bite."""
    weapon = facts.profile.weapon(facts.in_hand)
    blows = [str(numbers.damage(facts, weapon, dice)) for dice in (weapon.damage, *weapon.routine)]
    if len(set(blows)) == 1:
        return blows[0]
    return text if len(text := "/".join(blows)) <= _MAX_DAMAGE_LETTERS else "below"


def _merged(lines: Iterable[Labelled]) -> tuple[Labelled, ...]:
    """The sheet has "Powers" in two of its columns."""
    texts: dict[str, list[str]] = {}
    for label, text in lines:
        texts.setdefault(label, []).append(text)
    return tuple((label, " ".join(each)) for label, each in texts.items())


def _kind(facts: SheetFacts) -> str:
    profile = facts.profile
    parts = [capital(f"{profile.race} {profile.unit}".strip())]
    if profile.classes or not facts.numbers:
        level = numbers.standing(facts)[0]
        parts.append(f"{level.label} {level.value}")
    return ", ".join([*parts, profile.size, *["hero"] * profile.hero, *["leader"] * profile.leader])


def _dice_text(points: HitPoints) -> str:
    parts = [
        f"{each.roll}{f' with {signed(each.each_die)} on each die' * bool(each.each_die)}"
        for each in (points, *points.others)
    ]
    return ", and ".join(parts) + f", and divide by {len(parts)}" * bool(points.others)


def _gear_lines(facts: SheetFacts, gold: int) -> Iterator[Labelled]:
    """A line for each weapon, and one for all the rest."""
    things = []
    for entry in (each for each in entries.gear_entries(facts) if each.name):
        thing = entry.piece.possession if entry.piece else None
        left = f" ({counted(*entry.left)})" if entry.left and thing and has_charges(thing) else ""
        if not thing or thing.weapon or thing.item:
            yield entry.label + left, entry.tip
        else:
            things.append(entry.label + left)
    if things := things + [f"{gold:,} gold"] * bool(gold):
        yield "Gear", f"{', '.join(things)}."


def _spell_lines(facts: SheetFacts) -> Iterator[Labelled]:
    levels: dict[str, list[str]] = {}
    heading = ""
    for entry in entries.spell_entries(facts):
        if entry.name:
            label = heading + " spells" * entry.prepared
            levels.setdefault(label, []).append(f"{entry.label} {entry.note}".strip())
        else:
            heading = entry.label
    return ((label, f"{', '.join(spells)}.") for label, spells in levels.items())


def _note_lines(facts: SheetFacts, said: str) -> Iterator[Labelled]:
    """A race or a class is given in full. What its natural attack does is left out, if that is `said`."""
    profile = facts.profile
    in_full = {capital(each) for each in (profile.race, *profile.class_names)}
    riders = " ".join(describe_riders(profile.weapons[-1]))
    for note in entries.notes(facts):
        text = (note.tip or note.text) if note.heading in in_full else note.text
        yield note.heading, text.replace(f" {riders}", "") if riders and riders in said else text
