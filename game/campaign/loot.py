"""The gear that comes home from a battle: spoils, what the members have found, and what the dead had."""

from collections import Counter
from collections.abc import Iterable

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.inventory import Thing
from game.campaign import belongings
from game.campaign.belongings import possession_of
from game.campaign.run import CampaignRun, change_character
from game.campaign.state import Belonging, CompanyMember
from game.content.catalogue.items import Possession
from game.content.names import folded
from game.content.notation import split_charges
from game.match.homecoming import Homecoming
from game.rules.inventory.contents import possessions_of


class BattleLoot:
    """Call `unpack` for each member, and then `stash` what nobody carried."""

    def __init__(self, run: CampaignRun, battle: Battle) -> None:
        self._run, self._battle = run, battle
        self.found: list[str] = []

    def stash(self, things: Iterable[Thing]) -> None:
        for thing in things:
            if thing.possession and self._is_worth_keeping(thing.possession):
                found = belongings.belonging_of(self._run, thing.possession, thing.amount)
                belongings.put_in_stash(self._run, found)
                self.found.append(found.name)

    def unpack(
        self, member: CompanyMember, figure: Figure, homecoming: Homecoming, had: list[Belonging]
    ) -> None:
        """What it has found goes into the stash, unless it wears that. So does all that a body has."""
        run = self._run
        change_character(member, gold=0)
        if homecoming is Homecoming.LOST:
            member.character = belongings.with_belongings(run, member.character, had)
            return
        useless = {
            each.name for each in possessions_of(self._battle, figure) if not self._is_worth_keeping(each)
        }
        for key in ("items", "held", "weapons"):
            change_character(member, **{key: _without(getattr(member.character, key) or (), useless)})
        kept, old = [], Counter(possession_of(run, each).name for each in had)
        for each in belongings.belongings_of(run, member.character):
            held = possession_of(run, each)
            if each.shots == 0 and held.weapon and held.weapon.shot_from:
                continue  # a magic missile that has been shot
            is_new, old[held.name] = old[held.name] <= 0, old[held.name] - 1
            is_worn = each.slot in ("armour", "shield") and not belongings.barred(run, member.character, held)
            self.found += [each.name] * is_new
            if is_new and not is_worn:
                belongings.put_in_stash(run, each)
            else:
                kept.append(each)
        member.character = belongings.with_belongings(run, member.character, kept)
        if not homecoming.lives:  # the roll of honour still shows it armed
            belongings.put_in_stash(run, *kept)

    def _is_worth_keeping(self, held: Possession) -> bool:
        """A key is of no more use, and the company's catalogue may have no row for it."""
        try:
            possession_of(self._run, held.name)
        except ValueError:
            return False
        return folded(held.name) not in self._battle.scenario.key_names or bool(held.price)


def _without(names: Iterable[str], unwanted: set[str]) -> list[str]:
    return [each for each in names if split_charges(each)[0] not in unwanted]
