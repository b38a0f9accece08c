"""What a side brings home from a battle that is not part of a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.inventory import Thing
from game.content.catalogue.equipping import usable_spells
from game.content.catalogue.items import Possession
from game.content.catalogue.profile import Recruit
from game.content.catalogue.token_picture import TokenPicture
from game.content.characters.allowances import may_wield
from game.content.scenario.character_form import MAX_AMOUNT, MAX_NAMES, Character
from game.content.scenario.figure_factory import character_of
from game.content.scenario.scenario import Force, Scenario
from game.match.aftermath import (
    character_after,
    item_key,
    own_profile,
    recruit_of,
    spells_cast,
)
from game.match.homecoming import Homecoming, homecoming_of
from game.match.outcomes import DEAD, Outcome, outcomes_of
from game.match.winnings import Winnings, gold_in
from game.rules.dungeon.treasure import treasure_of

# These keys say how a figure begins one scenario.
_POSTING = {"lair": False, "asleep": False, "runner": False, "group": None}


@dataclass(slots=True)
class Survivors:
    force: Force
    members: dict[str, Character] = field(default_factory=dict)  # by their names in the battle
    tokens: dict[str, TokenPicture] = field(default_factory=dict)  # likewise
    lost: dict[str, str] = field(default_factory=dict)  # what became of each of the others
    experience: int = 0  # for each who has a class, before any bonus
    gold: int = 0  # more than they set out with
    items: int = 0  # taken from the field after the battle


def survivors_of(scenario: Scenario, battle: Battle, side: str) -> Survivors:
    """The characters that a side began with, as the battle leaves them.

    A reinforcement that never arrived is unchanged. A figure is left out if its save does not hold its
    character, or if it only fought beside a warband.
    """
    force = next(each for each in scenario.forces if each.name == side)
    found, outcomes = Survivors(force), outcomes_of(battle)
    own_names = force.warband.names if force.warband else {each.name: each.name for each in force.recruits}
    recruits = [recruit_of(battle, each.name) or each for each in force.recruits if each.name in own_names]
    for figure in (each for each in battle.figures if each.name in own_names and each.own_side != side):
        found.lost[own_names[figure.name]] = f"went over to {figure.own_side}"
    recruits = [each for each in recruits if own_names[each.name] not in found.lost]
    fought = {each.name: battle.figure(each.name) for each in recruits if battle.has_figure(each.name)}
    living = [each for each in fought.values() if homecoming_of(battle, each).lives]
    bodies = [each for each in fought.values() if homecoming_of(battle, each) is Homecoming.BODY]
    allies = [each.name for each in scenario.forces if each.team == force.team and each.recruits]
    winnings = Winnings(battle, side, fought.values(), allies)
    if living:
        found.gold = max(0, winnings.gold - sum(each.gold for each in recruits if each.name in fought))
        found.experience = _share_of_experience(battle, winnings, living, found.gold)
    for recruit in recruits:
        name, form = recruit.name, character_of(recruit)
        if name in fought and fought[name] not in living:
            found.lost[own_names[name]] = _loss(outcomes[name], fought[name] in bodies)
            continue
        if form and name in fought:
            spent = [*form.spent, *spells_cast(recruit, battle)][:MAX_NAMES]
            form = character_after(
                form, recruit, battle, scenario.catalogue, found.experience, winnings.field
            )
            form = form.model_copy(update={"spent": spent})
        if form:
            found.members[name] = form.model_copy(update=_POSTING | {"name": own_names[name]})
            found.tokens |= {name: recruit.profile.token} if form.token and recruit.profile.token else {}
    loot = winnings.items() + [thing for body in bodies for thing in treasure_of(battle, body)]
    heirs = [each for each in recruits if each.name in found.members]
    _hand_out(found, heirs, winnings.loose_gold + gold_in(loot), loot, scenario)
    return found


def _loss(outcome: Outcome, is_body: bool) -> str:
    return outcome.words if is_body or outcome.fate == DEAD else f"left behind, {outcome.words}"


def _share_of_experience(battle: Battle, winnings: Winnings, living: Sequence[Figure], gold: int) -> int:
    """Only those with a class have a share."""
    team = battle.sides[living[0].own_side].team
    others = (x for x in battle.figures if battle.sides[x.own_side].team == team and x not in living)
    allies = [each for each in others if not each.summoned and homecoming_of(battle, each).lives]
    shares, allied_shares = (sum(bool(own_profile(each).classes) for each in who) for who in (living, allies))
    return int(winnings.experience_share(gold, shares, allied_shares)) if shares else 0


def _hand_out(
    found: Survivors, recruits: list[Recruit], loose_gold: int, loot: Sequence[Thing], scenario: Scenario
) -> None:
    """Those with a class share the gold. An item goes to whoever has least, of those who can use it."""
    members = found.members
    takers = [each for each in recruits if each.profile.classes] or recruits
    if not takers:
        return
    share, odd = divmod(loose_gold, len(takers))
    for i, taker in enumerate(takers):
        gold = min(MAX_AMOUNT, members[taker.name].gold + share + (i < odd))
        members[taker.name] = members[taker.name].model_copy(update={"gold": gold})
    for held in (each.possession for each in loot if each.possession):
        room = [each for each in takers if len(members[each.name].items) < MAX_NAMES]
        if users := [each for each in room if _can_use(each, held)] or room:
            name = min((each.name for each in users), key=lambda each: len(members[each].items))
            items = [*members[name].items, item_key(held, members[name].charges, scenario.catalogue)]
            members[name] = members[name].model_copy(update={"items": items})
            found.items += 1


def _can_use(recruit: Recruit, held: Possession) -> bool:
    if held.weapon:
        return may_wield([each.character_class for each in recruit.profile.classes], held.weapon)
    return not held.spells or bool(usable_spells(recruit.profile, [held]))
