"""Summoned figures that are not real, or not wholly. No foe knows it until one disbelieves."""

from dataclasses import dataclass, field

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import SeenThrough
from game.battle.figure import Figure
from game.battle.world import Component
from game.content.catalogue.records import Condition
from game.rules import mutations, saving_throws, summoning
from game.rules.reach import foes_in_range, sees

TOLD_BONUS = 4  # to the save of a figure whose friend has seen through it
DANGERS = ("illusion", "mind magic")
ILLUSORY = Condition("illusory")  # it only marks the figure


@dataclass(slots=True)
class Illusion(Component):
    tag = "illusion"
    real: int = 0  # the percentage of its damage that it does to one who disbelieves
    doubters: list[str] = field(default_factory=list)  # the foes that have had their first save
    harm: dict[str, int] = field(default_factory=dict)  # the damage that it has done to each believer


def is_unreal(battle: Battle, figure: Figure) -> bool:
    """Such a figure has no senses for a gaze or a stench to work on."""
    illusion = battle.get(figure, Illusion) if figure.summoned else None
    return bool(illusion and not illusion.real)


def let_close_foes_doubt(battle: Battle, figure: Figure, illusion: Illusion) -> None:
    """A foe has one save, when it first comes within melee range. The mindless need none."""
    for foe in list(foes_in_range(battle, figure)):
        if foe.able and foe.name not in illusion.doubters and foe.name not in _disbelievers(figure):
            illusion.doubters.append(foe.name)
            _doubt(battle, figure, illusion, foe, 0)


def tell_friends(battle: Battle, figure: Figure, illusion: Illusion) -> None:
    """Once a figure with a mind has seen through it, its friends who see it save again, with a bonus."""
    known = map(battle.figure, filter(battle.has_figure, _disbelievers(figure)))
    told = {each.identity.team for each in known if each.able and not each.profile.temperament.mindless}
    for foe in list(battle.foes(figure)) if told else ():
        believes = foe.able and foe.name not in _disbelievers(figure)
        if believes and foe.identity.team in told and sees(battle, foe, figure):
            _doubt(battle, figure, illusion, foe, TOLD_BONUS)


def _disbelievers(figure: Figure) -> tuple[str, ...]:
    seen = figure.components.get(SeenThrough)
    return seen.disbelievers if seen else ()


def _doubt(battle: Battle, figure: Figure, illusion: Illusion, foe: Figure, bonus: int) -> None:
    if not figure.fighting:
        return
    if not foe.profile.temperament.mindless:
        needed = saving_throws.needed(foe, "spell", -bonus, DANGERS)
        roll = battle.dice.roll(foe.name, "save", 20)
        # A failed first save would give the illusion away.
        secret_of = figure if roll < needed and not bonus else None
        battle.emit(events.SaveRolled(foe.name, roll, needed, roll >= needed, "an illusion"), secret_of)
        if roll < needed:
            return
    battle.add(figure, SeenThrough((*_disbelievers(figure), foe.name), illusion.real))
    battle.emit(events.Disbelieved(foe.name, figure.name))
    mutations.add_condition(battle, figure, ILLUSORY, battle.clock.max_rounds)
    if imagined := illusion.harm.pop(foe.name, 0) * (100 - illusion.real) // 100:
        mutations.heal(battle, foe, imagined)
    if not illusion.real and all(
        each.name in _disbelievers(figure) for each in battle.foes(figure) if each.able
    ):
        summoning.vanish(battle, figure)
