"""The gold, treasure and experience that a side wins by a battle, in a campaign or out of one."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.inventory import Lying, Thing
from game.content.catalogue.profile import Recruit
from game.content.characters.experience import worth
from game.match.aftermath import own_profile
from game.match.homecoming import Homecoming, holds_the_field, homecoming_of
from game.rules.dungeon.treasure import can_be_looted, gold_of, is_treasure, treasure_of


class Winnings:
    """Work it out before any figure takes its own things back from `field`."""

    def __init__(
        self, battle: Battle, side: str, party: Iterable[Figure], pickers: Sequence[str] = ()
    ) -> None:
        """`pickers` are the allied sides, this one among them, that take turns at what is found."""
        self._battle, self._team = battle, battle.sides[side].team
        self._own_turns = slice(pickers.index(side), None, len(pickers)) if pickers else slice(None)
        holds = holds_the_field(battle, side)
        self.field: list[Lying] = list(battle.lying) if holds else []  # until it is picked up
        unsearched = filter(can_be_looted, self._foes()) if holds else ()
        self._spoils = [thing for foe in unsearched for thing in treasure_of(battle, foe)][self._own_turns]
        piles = [each.thing for each in self.field if not each.thing.possession][self._own_turns]
        self.loose_gold = gold_in([*self._spoils, *piles])  # that no member carries
        come_home = (each for each in party if homecoming_of(battle, each) is not Homecoming.LOST)
        self.gold = self.loose_gold + sum(gold_of(battle, each) for each in come_home)

    def _foes(self) -> list[Figure]:
        battle = self._battle
        return [each for each in battle.figures if battle.sides[each.own_side].team != self._team]

    def items(self, owners: Iterable[Recruit] = ()) -> list[Thing]:
        """The foes' treasure, and from the field any treasure and the `owners`' gear but for missiles."""
        own = {
            x.name
            for each in owners
            for x in each.possessions
            if not x.weapon or x.weapon.melee or not x.weapon.thrown
        }
        lying = (each.thing for each in self.field if each.thing.possession)
        picked = [each for each in lying if is_treasure(each) or each.name in own][self._own_turns]
        return [each for each in self._spoils if each.possession] + picked

    def experience_for_foes(self) -> int:
        """A foe that has run away, or that a spell brought, is worth nothing."""
        scenario = self._battle.scenario
        spells = {each.name: each.spells for force in scenario.forces for each in force.recruits}
        return sum(
            worth(own_profile(foe), spells.get(foe.name, ()), foe.health.full, scenario.catalogue)
            for foe in self._foes()
            if foe.beaten and foe.status.fate is not Fate.FLED and not foe.summoned
        )

    def experience_share(self, gold: int, shares: float, allied_shares: float = 0) -> float:
        """One share. The team divides its foes, and the side its own gold, at a point for each piece."""
        for_foes = self.experience_for_foes() / Fraction(max(1, shares + allied_shares))
        return float(for_foes + gold / Fraction(max(1, shares)))


def gold_in(things: Iterable[Thing]) -> int:
    return sum(each.amount for each in things if not each.possession)
