"""What a side brings home from a battle that is not part of a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.inventory import Lying, Thing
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
    experience_won,
    item_key,
    own_profile,
    recruit_of,
    spells_cast,
)
from game.match.homecoming import Homecoming, holds_the_field, homecoming_of, left_lying, spoils
from game.match.outcomes import DEAD, Outcome, outcomes_of
from game.rules.dungeon.treasure import gold_of, treasure_of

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
    loot = _own_share(scenario, force, spoils(battle, side)) + [
        x for f in bodies for x in treasure_of(battle, f)
    ]
    lying: list[Lying] = list(battle.lying) if holds_the_field(battle, side) else []
    if living:
        gold = sum(gold_of(battle, each) for each in living) + _gold_in(loot)
        found.gold = max(0, gold - sum(each.gold for each in recruits if each.name in fought))
        found.experience = _share_of_experience(scenario, battle, force, living, found.gold)
    for recruit in recruits:
        name, form = recruit.name, character_of(recruit)
        if name in fought and fought[name] not in living:
            found.lost[own_names[name]] = _loss(outcomes[name], fought[name] in bodies)
            continue
        if form and name in fought:
            spent = [*form.spent, *spells_cast(recruit, battle)][:MAX_NAMES]
            form = character_after(form, recruit, battle, scenario.catalogue, found.experience, lying)
            form = form.model_copy(update={"spent": spent})
        if form:
            found.members[name] = form.model_copy(update=_POSTING | {"name": own_names[name]})
            found.tokens |= {name: recruit.profile.token} if form.token and recruit.profile.token else {}
    loot += _own_share(scenario, force, left_lying(lying, ()))
    _hand_out(found, [each for each in recruits if each.name in found.members], loot, scenario)
    return found


def _loss(outcome: Outcome, is_body: bool) -> str:
    return outcome.words if is_body or outcome.fate == DEAD else f"left behind, {outcome.words}"


def _gold_in(things: Sequence[Thing]) -> int:
    return sum(each.amount for each in things if not each.possession)


def _own_share(scenario: Scenario, force: Force, things: list[Thing]) -> list[Thing]:
    """Allies take turns to pick."""
    allies = [each.name for each in scenario.forces if each.team == force.team and each.recruits]
    return things[allies.index(force.name) :: len(allies)]


def _share_of_experience(
    scenario: Scenario, battle: Battle, force: Force, living: Sequence[Figure], gold: int
) -> int:
    """Those with a class share their team's foes, and their own side's gold at a point for each piece."""
    team = (each for each in battle.figures if battle.sides[each.own_side].team == force.team)
    allies = [each for each in team if not each.summoned and homecoming_of(battle, each).lives]
    for_foes, for_gold = (sum(bool(own_profile(each).classes) for each in who) for who in (allies, living))
    return experience_won(scenario, battle, force.team) // for_foes + gold // for_gold if for_gold else 0


def _hand_out(found: Survivors, recruits: list[Recruit], loot: Sequence[Thing], scenario: Scenario) -> None:
    """Those with a class share the gold. An item goes to whoever has least, of those who can use it."""
    members = found.members
    takers = [each for each in recruits if each.profile.classes] or recruits
    if not takers:
        return
    share, odd = divmod(_gold_in(loot), len(takers))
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
