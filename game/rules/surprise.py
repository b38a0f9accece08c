"""Who is caught off guard as a battle begins or as two groups meet, and for how many segments."""

from collections.abc import Collection, Mapping

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Party, Phase, Surprised
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.systems import System
from game.board.connections import connections_of
from game.content.catalogue.records.characters import USUAL_SURPRISE
from game.rules.dungeon.stealth import group_name

MAX_SEGMENTS = 2


def _is_quiet(figure: Figure) -> bool:
    stealth, armour = figure.profile.stealth, figure.profile.armour
    return bool(stealth and (not armour or armour in stealth.armour))


def surprises_on(battle: Battle, figure: Figure, victims: list[Figure]) -> int:
    """A stealthy figure does better if all its noisy friends are far behind it."""
    usual, stealth = figure.profile.surprises_on, figure.profile.stealth
    if not stealth or not _is_quiet(figure):
        return usual
    gap = min(map(figure.gap_to, victims))
    noisy = (each for each in battle.figures if not each.opposes(figure) and not _is_quiet(each))
    alone = all(figure.gap_to(f) >= stealth.ahead and min(map(f.gap_to, victims)) > gap for f in noisy)
    return max(usual, stealth.surprises_on) if alone else usual


def roll_at_meeting(battle: Battle, party: Party, members: list[Figure], foes: list[Figure]) -> bool:
    """Roll for an exploring party and the groups that it has just come upon. True if anyone is surprised.

    A group that was roused in an earlier round is ready. So is a party that has heard or scouted it.
    """
    clock, strangers = battle.clock, [each for each in foes if group_name(battle, each) not in party.met]
    if not (strangers and battle.scenario.surprise and battle.rules.has_surprise):
        return False
    names = {group_name(battle, each) for each in strangers}
    ready = {g.name for g in battle.dungeon.groups if g.roused_in is not None and g.roused_in < clock.round}
    if names <= set(party.warned_of) or len(strangers) < len(foes):
        ready |= {group_name(battle, each) for each in members}
    friends = [each for each in battle.combatants if each.able and group_name(battle, each) in names]
    if segments := _roll(battle, _by_unit(battle, members + _together(battle, friends, strangers)), ready):
        clock.surprise, clock.surprise_round = segments, clock.round + 1
    return bool(segments)


def rule_out(battle: Battle, figure: Figure) -> None:
    """The figure has failed to force something. Neither its party nor those who heard can be surprised."""
    if party := battle.dungeon.parties.get(figure.side):
        heard = (each.name for each in battle.dungeon.groups if each.roused_in == battle.clock.round)
        party.met = tuple(dict.fromkeys((*party.met, *heard)))


def _together(battle: Battle, figures: list[Figure], others: list[Figure]) -> list[Figure]:
    """Those of the figures that have no wall or shut door between them and all of the others."""
    parts = connections_of(battle.board)
    near = parts.grid.mask(each.at for each in others)
    return [each for each in figures if parts.part(each.at, past_trees=True) & near]


def _by_unit(battle: Battle, figures: list[Figure]) -> dict[str, list[Figure]]:
    units: dict[str, list[Figure]] = {}
    for figure in sorted(figures, key=lambda each: (each.side, group_name(battle, each))):
        units.setdefault(group_name(battle, figure), []).append(figure)
    return units


def _roll(battle: Battle, units: Mapping[str, list[Figure]], ready: Collection[str] = ()) -> int:
    """Returns the most segments that anyone loses. A unit is a group, or a side that has none."""
    for figure, _ in list(battle.query(Surprised)):
        battle.remove(figure, Surprised)
    enemies = {
        name: [n for n, theirs in units.items() if theirs[0].opposes(own[0])] for name, own in units.items()
    }
    rolls, caught = {}, dict.fromkeys(units, 0)
    for name, figures in units.items():
        if party := battle.dungeon.parties.get(figures[0].side):
            party.met = tuple(dict.fromkeys((*party.met, *enemies[name])))
        if enemies[name] and name not in ready:
            stealth = max(surprises_on(battle, foe, figures) for each in enemies[name] for foe in units[each])
            chance = stealth - USUAL_SURPRISE + min(figure.profile.surprised_on for figure in figures)
            roller = battle.dice.roller_for(name, figures[0].side, "surprise")
            rolls[name] = battle.dice.roll(roller, "surprise", 6, RollReason("rolls for surprise"))
            caught[name] = rolls[name] if rolls[name] <= chance else 0
    for name, roll in rolls.items():
        # If the enemy is surprised too, only the difference counts.
        side, enemy = units[name][0].side, min(caught[each] for each in enemies[name])
        segments = min(MAX_SEGMENTS, max(0, caught[name] - enemy))
        battle.emit(events.SurpriseRolled(side, roll, segments, "" if name == side else name))
        for figure in battle.figures if segments else ():
            if group_name(battle, figure) == name and segments > figure.profile.reaction:
                battle.add(figure, Surprised(segments - figure.profile.reaction))
    return max((each.segments for _, each in battle.query(Surprised)), default=0)


class SurpriseSystem(System):
    """It follows the rousing of those who see a foe from the start. The rest roll when they are met."""

    phases = (Phase.START,)

    def process(self, battle: Battle) -> None:
        if not battle.scenario.surprise:
            return
        awake = [each for each in battle.figures if not each.in_lair]
        present = []
        for team in dict.fromkeys(each.identity.team for each in awake):
            own = [each for each in awake if each.identity.team == team]
            foes = [each for each in awake if each.identity.team != team]
            present += _together(battle, own, foes) or ([] if battle.fog or not foes else own)
        battle.clock.surprise = _roll(battle, _by_unit(battle, present))
