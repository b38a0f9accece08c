"""Averting one's eyes from a gaze, and turning it back. `auras.py` has the gaze itself."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.catalogue.records import Condition, Modifier, Spell
from game.rules import mutations
from game.rules.attack import UNSEEN_PENALTY, is_surprised
from game.rules.illusions import is_unreal
from game.rules.magic.targets import can_affect
from game.rules.reach import sees

AVERTING = Condition(
    "looking away", modifiers=(Modifier("eyes averted", to_hit=-UNSEEN_PENALTY, against=("gazer",)),)
)
_ROUNDS = 2  # renewed as each round begins


def is_averting(figure: Figure) -> bool:
    return AVERTING in figure.conditions


def reflects(figure: Figure) -> bool:
    return "reflecting" in figure.profile.traits or any(each.reflects_gaze for each in figure.conditions)


def gazes_at(state: BattleState, figure: Figure) -> list[tuple[Figure, Spell]]:
    """The gazes that the figure has reason to fear. It knows nothing of one that waits unseen in a lair."""
    gazers = (foe for foe in state.foes(figure) if foe.profile.auras and foe.able)
    known = (foe for foe in gazers if not foe.in_lair or sees(state, figure, foe))
    gazes = ((foe, spell) for foe in known for spell in foe.profile.auras if spell.aura == "gaze")
    return [(foe, spell) for foe, spell in gazes if can_affect(spell, figure)]


def update_eyes(battle: Battle, figure: Figure) -> None:
    """A figure looks away from a gaze that it knows of, unless it is told to look, or has no need."""
    willing = not (battle.standing_orders(figure).meets_gazes or is_surprised(battle, figure))
    willing = willing and not is_unreal(battle, figure)
    averts = willing and not (figure.blind or reflects(figure)) and gazes_at(battle.known_to(figure), figure)
    if averts:
        mutations.add_condition(battle, figure, AVERTING, _ROUNDS)
    for affliction in () if averts else figure.status.afflictions:
        if affliction.condition == AVERTING:
            mutations.end_condition(battle, figure, affliction)


def announce_reflection(battle: Battle, figure: Figure, spell: Spell) -> None:
    battle.emit(events.PowerShown(figure.name, events.Power.REFLECTS, spell.name))
