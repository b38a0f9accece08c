"""What becomes of a figure that falls: a hero is dying, and a figure that regenerates may rise again."""

from collections.abc import Sequence

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import DEAD_AT, Fallen, Fate, Life
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.rules import mutations
from game.rules.inventory import transfers

WOUNDS, BLEEDING = "wounds", "loss of blood"  # causes of death


def lingering(state: BattleState) -> Sequence[Figure]:
    """The figures that are down but not dead, and still on the map."""
    if (found := state.index.lingering) is None:
        found = state.index.lingering = [
            f for f in state.figures if Fallen in f.components and f.lingers and not f.carried_off
        ]
    return found


def fall(battle: Battle, figure: Figure, slain_by: str = "") -> None:
    """Put a figure down. `slain_by` names what kills it outright, whatever its hit points."""
    mutations.retire(battle, figure, Fate.DOWN)
    if figure.profile.holds_light and not figure.turn_budget:
        transfers.drop_light(battle, figure)
    profile = figure.profile
    if profile.turns_to_mist and not (slain_by or figure.turn_budget):
        battle.emit(events.PowerShown(figure.name, events.Power.MIST))
        set_life(battle, figure, Life.DEAD)  # for this battle
        return
    if figure.turn_budget or not (profile.hero or profile.regenerates):
        return
    if slain_by:
        die(battle, figure, slain_by)
    elif profile.regenerates:
        set_life(battle, figure, Life.REGENERATING)
        battle.emit(events.Regenerating(figure.name))
    elif figure.health.hp <= DEAD_AT:
        die(battle, figure, WOUNDS)
    else:
        set_life(battle, figure, Life.DYING)
        battle.emit(events.Dying(figure.name, figure.health.hp))
        if "bleeding" in profile.immune:
            bind(battle, figure)


def wound_fallen(battle: Battle, figure: Figure, slain_by: str = "") -> None:
    """Any new wound kills, unless the figure regenerates."""
    if figure.lingers and (slain_by or figure.life is not Life.REGENERATING):
        die(battle, figure, slain_by or WOUNDS)


def bleed(battle: Battle, figure: Figure) -> None:
    figure.health.hp -= 1
    battle.emit(events.Bled(figure.name, figure.health.hp))
    if figure.health.hp <= DEAD_AT:
        die(battle, figure, BLEEDING)


def bind(battle: Battle, figure: Figure) -> None:
    """Stop the bleeding. The figure stays out of the fight."""
    if figure.life is Life.DYING:
        set_life(battle, figure, Life.BOUND)
        battle.emit(events.Bound(figure.name))


def bind_after_battle(battle: Battle) -> None:
    """A team that has anyone still standing saves its dying. The others' are left where they lie."""
    for figure in lingering(battle):
        team = battle.sides[figure.own_side].team
        if any(each.identity.team == team and not each.beaten for each in battle.combatants):
            bind(battle, figure)


def die(battle: Battle, figure: Figure, why: str) -> None:
    set_life(battle, figure, Life.DEAD)
    battle.emit(events.Died(figure.name, why))


def set_life(battle: Battle, figure: Figure, life: Life) -> None:
    battle.add(figure, Fallen(life, battle.clock.round))
