"""Hiding, scouting, and creeping past sleepers."""

from collections.abc import Iterator

from game.battle.battle import Battle
from game.battle.components import HIDDEN, INDEFINITE, SLEEPING, Lair, Phase, StealthRolls
from game.battle.events import Check
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.battle.systems import System
from game.board.geometry import FRONT, arc
from game.board.line_of_sight import in_sight
from game.rules import mutations
from game.rules.dungeon import skills
from game.rules.reach import in_contact, sees

_WATCH_RANGE = 60  # feet within which a hidden scout must move silently toward a foe
# The chance in 6 to pass beside a sleeper and not wake it.
_IN_LIGHT_ARMOUR, _IN_METAL = 5, 4


def why_cannot_hide(state: BattleState, figure: Figure) -> str:
    if not skills.thief_skill(figure, "hide"):
        return f"{figure.name} cannot hide: that takes a thief in light armour."
    if figure.profile.light:
        return f"{figure.name} carries a light."
    if HIDDEN in figure.conditions:
        return f"{figure.name} is hidden already."
    watcher = next((foe for foe in state.foes(figure) if foe.able and sees(state, foe, figure)), None)
    return f"{watcher.name} is watching." if watcher else ""


def hide(battle: Battle, figure: Figure) -> None:
    mutations.add_condition(battle, figure, HIDDEN, INDEFINITE)


def is_scouting(battle: Battle, figure: Figure) -> bool:
    """Whether it is exploring with none but thieves, and with no light among them."""
    party = battle.dungeon.parties.get(figure.side)
    if not (
        party and party.exploring and battle.clock.phase is Phase.EXPLORE and figure.name in party.walkers
    ):
        return False
    walkers = map(battle.figure, party.walkers)
    return all(skills.thief_skill(each, "move_silently") and not each.profile.light for each in walkers)


def try_to_stay_unseen(battle: Battle, figure: Figure, watcher: Figure) -> bool:
    """A scout that comes into view hides there, if it moves silently. It must see the watcher in time."""
    can_try = (
        figure.gap_to(watcher) and not watcher.profile.sees_unseen and _knows_of(battle, figure, watcher)
    )
    chance = skills.thief_skill(figure, "move_silently")
    if not (
        can_try
        and chance
        and is_scouting(battle, figure)
        and skills.roll(battle, figure, Check.CREEP, chance)
    ):
        return False
    _claim_roll(battle, figure, watcher)
    hide(battle, figure)
    warn_party(battle, figure, watcher)
    party = battle.dungeon.parties[figure.side]
    party.interrupted = f"{figure.name} has seen {watcher.name}, and is unseen."
    return True


def warn_party(battle: Battle, figure: Figure, foe: Figure) -> None:
    """The foe's group can no longer surprise the figure's party."""
    if party := battle.dungeon.parties.get(figure.side):
        party.warned_of = tuple(dict.fromkeys((*party.warned_of, group_name(battle, foe))))


def group_name(battle: Battle, figure: Figure) -> str:
    """Its group, or else its side."""
    group = battle.dungeon.group_of.get(figure.name)
    return group.name if group and group.side == figure.side else figure.side


def sleepers_woken_by(battle: Battle, figure: Figure) -> Iterator[Figure]:
    """Only a foe beside a sleeper can wake it. A figure rolls once in a round for each group."""
    for sleeper, _ in list(battle.fighting(Lair)):
        is_beside = (
            sleeper.opposes(figure) and not sleeper.gap_to(figure) and in_contact(battle, figure, sleeper)
        )
        if is_beside and SLEEPING in sleeper.conditions and _claim_roll(battle, figure, sleeper):
            skill = skills.thief_skill(figure, "move_silently")
            usual = skills.Chance(_IN_LIGHT_ARMOUR if skills.is_lightly_armoured(figure) else _IN_METAL, 6)
            if not any(skills.roll(battle, figure, Check.CREEP, each) for each in (skill, usual) if each):
                yield sleeper


def _knows_of(battle: Battle, figure: Figure, foe: Figure) -> bool:
    return battle.known_to(figure).has_figure(foe.name)


def _claim_roll(battle: Battle, figure: Figure, foe: Figure) -> bool:
    """Use up its one roll in this round against the foe's group. False if that is used already."""
    if not (rolls := battle.get(figure, StealthRolls)):
        battle.add(figure, rolls := StealthRolls())
    name = group_name(battle, foe)
    is_first, rolls.rounds[name] = rolls.rounds.get(name) != battle.clock.round, battle.clock.round
    return is_first


class HidingSystem(System):
    """A step ends hiding, except a scout's. That must be silent if it is toward a foe."""

    def on_step(self, battle: Battle, figure: Figure) -> None:
        for affliction in figure.status.afflictions if figure.unseen else ():
            if affliction.condition == HIDDEN and not self._stays_hidden(battle, figure):
                mutations.end_condition(battle, figure, affliction)

    def _stays_hidden(self, battle: Battle, figure: Figure) -> bool:
        chance = skills.thief_skill(figure, "move_silently")
        if not (chance and is_scouting(battle, figure)):
            return False
        foes = battle.known_to(figure).foes(figure)
        near = (foe for foe in foes if foe.able and figure.gap_to(foe) <= _WATCH_RANGE)
        ahead = (foe for foe in near if arc(figure.position.facing, figure.bearing_to(foe)) is FRONT)
        watchers = [
            f for f in ahead if in_sight(battle.board, f.at, figure.at) and _claim_roll(battle, figure, f)
        ]
        return all(skills.roll(battle, figure, Check.CREEP, chance) for _ in watchers)
