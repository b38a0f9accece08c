"""Figures that magic brings into a running battle, and takes away again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.battle.battle import Battle
from game.battle.components import INDEFINITE, Affliction, Charmed, Fate, Status, Summoned
from game.battle.figure import Figure
from game.battle.world import Component
from game.board.layout import Square
from game.content.catalogue.profile import with_powers
from game.content.catalogue.records import Condition, Powers
from game.rules import mutations, reinforcements
from game.rules.reach import nearest

MAX_SUMMONED = 20  # fighting for one side at a time
# Dispel magic ends this as it ends any condition, and the figure then vanishes.
SUMMONED = Condition("summoned")
_TRAIT = Powers(traits=("summoned",))


@dataclass(slots=True)
class Summoning(Component):
    """The spell or power that keeps a summoned figure here."""

    tag = "summoning"
    spell: str
    by: str
    until: int  # the last round
    since: int = 0  # the round in which it came
    unruly: int = 0  # the chance in 100 that it breaks free in each round after its second


def room_for(figures: Sequence[Figure], side: str) -> int:
    return MAX_SUMMONED - sum(each.fighting and each.summoned and each.side == side for each in figures)


def summon(
    battle: Battle,
    summoning: Summoning,
    unit: str,
    near: Square,
    level: int = 0,
    *,
    called: str = "summoned",
    hp_share: float = 1,
    secret: Component | None = None,
) -> Figure | None:
    """Bring one figure to its summoner's side. `level` is the one to dispel, or 0 if it cannot be dispelled.

    None if the side has all that it may have, or there is no room.
    """
    caller = battle.figure(summoning.by)
    recruit = reinforcements.new_recruit(battle, unit, near, f"{called} {unit}")
    if not recruit or room_for(battle.figures, caller.side) <= 0:
        return None
    bare = recruit.bare and with_powers(recruit.bare, _TRAIT, "")
    recruit = replace(recruit, profile=with_powers(recruit.profile, _TRAIT, ""), bare=bare)
    # Its last round is kept in `Summoning`, where foes cannot read it.
    status = Status(afflictions=(Affliction(SUMMONED, INDEFINITE, level, caller.name),))
    extras = status, Summoned(), replace(summoning, since=battle.clock.round), secret
    return reinforcements.bring_in(battle, recruit, caller, "appears", *extras, hp_share=hp_share)


def summoned_by(battle: Battle, caster: Figure, spell: str) -> list[tuple[Figure, Summoning]]:
    return [
        (f, each) for f, each in battle.fighting(Summoning) if (each.by, each.spell) == (caster.name, spell)
    ]


def vanish(battle: Battle, figure: Figure) -> None:
    if figure.fighting:
        mutations.retire(battle, figure, Fate.FLED)


def set_free(battle: Battle, figure: Figure, summoning: Summoning) -> None:
    """It turns on its summoner: it joins the nearest foe's side, where no player commands it."""
    summoning.spell, summoning.unruly = "", 0
    if foe := nearest(figure, battle.foes(figure)):
        mutations.change_side(battle, figure, foe.side)
        battle.remove(figure, Charmed)
        battle.delegate(figure, True)
