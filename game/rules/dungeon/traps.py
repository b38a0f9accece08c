"""Springing a trap, and what it does."""

from functools import partial

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import IN_A_PIT, State, TrapState
from game.battle.dice import RollReason
from game.battle.events import Check
from game.battle.figure import Figure
from game.battle.systems import System
from game.board.geometry import SQUARE
from game.board.layout import Square
from game.board.rooms import within_steps
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Trap, table_row
from game.content.scenario.features import PlacedTrap
from game.rules import mutations, saving_throws
from game.rules.attack import matrix_number
from game.rules.dungeon import doors, rousing, skills
from game.rules.exchange import Exchange
from game.rules.manoeuvres.conditions import STOPPED

_CLIMBING_ROUNDS = 2  # the rest of this one, and the next


def trap_under(battle: Battle, squares: tuple[Square, ...]) -> TrapState | None:
    """One in the floor that is armed, or a pit that lies open."""
    for state, trap in zip(battle.dungeon.traps, battle.scenario.features.traps, strict=True):
        is_live = state.state is State.ARMED or (state.state is State.SPRUNG and trap.kind.pit)
        if is_live and trap.at in squares and trap.chest is None:
            return state
    return None


def roll_to_spring(battle: Battle, figure: Figure, state: TrapState) -> bool:
    """Roll for an armed trap. Returns whether it sprang."""
    kind = battle.scenario.features.traps[state.number].kind
    if springs := skills.roll(battle, figure, Check.SPRING, skills.Chance(kind.springs_on, 6), hidden=True):
        spring(battle, figure, state)
    return springs


def spring(battle: Battle, figure: Figure, state: TrapState, by: str | None = None) -> None:
    """`by` is the foe that shoved the figure on to it."""
    trap = battle.scenario.features.traps[state.number]
    kind, again, state.state = trap.kind, state.state is State.SPRUNG, State.SPRUNG
    area = area_of(battle, trap)
    mutations.report_steps(battle, figure, finished=True)
    mutations.set_move(battle.movement(figure), None)
    battle.emit(events.TrapSprung(figure.name, kind.name, trap.at, kind.shown_as, area, again))
    discoveries.update(battle)
    if party := battle.dungeon.parties.get(figure.side):
        party.interrupted = f"{figure.name} has sprung a trap: {kind.name}."
    others = (each for each in battle.combatants if not set(area).isdisjoint(each.squares))
    exchange = Exchange(battle, indirect=True)
    for victim in dict.fromkeys((figure, *others)):
        _strike(exchange, kind, victim, by if victim is figure else None)
    exchange.settle()
    if figure.status.charging:
        mutations.end_action(battle, figure)
    _sound_alarm(battle, trap)


def spring_on_nobody(battle: Battle, state: TrapState) -> None:
    state.state = State.SPRUNG
    discoveries.update(battle)
    _sound_alarm(battle, battle.scenario.features.traps[state.number])


def area_of(battle: Battle, trap: PlacedTrap) -> tuple[Square, ...]:
    """Empty for a trap that catches only whoever springs it."""
    return tuple(within_steps(battle.board, trap.at, int(trap.kind.feet // SQUARE))) if trap.kind.feet else ()


def _sound_alarm(battle: Battle, trap: PlacedTrap) -> None:
    if trap.kind.alarm:
        rousing.make_noise(battle, trap.at, rousing.ALARM_NOISE, "it heard an alarm")


def _strike(exchange: Exchange, kind: Trap, victim: Figure, by: str | None) -> None:
    battle, profile = exchange.battle, victim.profile
    if kind.element in profile.immune:
        battle.emit(events.Immune(victim.name, f"the {kind.name}"))
        return
    if kind.attacks_as and not _hits(battle, kind, victim):
        return
    dangers = (kind.element,) if kind.element else ()
    saved = kind.save and exchange.saves(
        victim, saving_throws.needed(victim, kind.save, 0, dangers), kind.name
    )
    faces = battle.dice.faces(
        victim.name, "damage", kind.damage, RollReason(f"rolls the damage of the {kind.name}")
    )
    amount = (sum(faces) + kind.damage.plus) // (2 if saved else 1)
    if amount > 0:
        note = f"the {kind.name}" + ", halved" * bool(saved)
        damage = events.Damaged(
            victim.name, amount, 0, by or victim.name, kind.damage.sides, faces, kind.damage.plus, note
        )
        exchange.wound(damage, kind.element)
    if victim.turn_budget or victim.health.hp <= 0:
        return  # rules of builds have no conditions
    if kind.pit:
        exchange.defer_last(partial(mutations.add_condition, battle, victim, IN_A_PIT, _CLIMBING_ROUNDS))
    if kind.condition and not saved and kind.condition.name not in profile.immune:
        rolled = mutations.roll_duration(battle, victim.name, kind.rounds)
        exchange.defer_last(
            partial(mutations.add_condition, battle, victim, kind.condition, rolled.rounds, rolled=rolled)
        )


def _hits(battle: Battle, kind: Trap, victim: Figure) -> bool:
    """It comes unlooked for, so neither shield nor dexterity counts."""
    assert kind.attacks_as
    needed = matrix_number(
        table_row(default_catalogue().tables.monster_to_hit, kind.attacks_as), victim.profile.ac
    )
    roll = battle.dice.roll(victim.name, "effect", 20)
    battle.emit(events.TrapAttacked(victim.name, kind.name, roll, needed, roll >= needed))
    return roll >= needed


class TrapSystem(System):
    """A figure that knows of a trap edges round it, unless it is running or is shoved."""

    for_parties = True

    def on_step(self, battle: Battle, figure: Figure) -> None:
        if not battle.dungeon.traps or not figure.fighting or figure.flying:
            return
        if not (trap := trap_under(battle, figure.squares)):
            return
        if shove := next((each for each in figure.status.afflictions if each.condition == STOPPED), None):
            spring(battle, figure, trap, shove.by)
        elif trap.state is State.ARMED and not self._steps_round(battle, figure, trap):
            roll_to_spring(battle, figure, trap)

    def _steps_round(self, battle: Battle, figure: Figure, trap: TrapState) -> bool:
        knows = doors.dwells(battle, figure) or figure.identity.team in trap.found_by
        return knows and not (figure.fleeing or (figure.status.charging and not doors.dwells(battle, figure)))
