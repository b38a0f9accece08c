"""The ruling that changes a figure's character sheet in mid-battle.

The sheet is made from the figure as it now is. Only what then differs is applied, so that the figure keeps
its wounds, its place, its conditions, and whatever it has spent.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.battle.battle import Battle
from game.battle.components import INDEFINITE, STANDING, Leader, OwnSheet, Psionics, Shaped, Spellbook
from game.battle.figure import Figure
from game.battle.orders import Refused, Verb
from game.battle.spawning import INNATE
from game.content.catalogue.monster_powers import with_age
from game.content.catalogue.profile import Recruit
from game.content.catalogue.records import Spell
from game.content.characters.classes import find_unit, unit_or_none
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import MAX_NAMES, Character
from game.content.scenario.figure_factory import FigureFactory, character_of
from game.content.scenario.warband import warband_folder
from game.match.aftermath import gear_keys, hit_points_key, own_profile, recruit_of, spells_cast
from game.match.outcomes import lasting_conditions
from game.match.referee import common
from game.match.referee.figures import max_hit_points, require_hit_points
from game.rules import magic, morale, mutations
from game.rules.balanced.turn_budget import budget_of, numbers_of, set_budget
from game.rules.inventory import transfers

_NEEDED_FOR: dict[Verb, type] = {Verb.RALLY: Leader, Verb.PSIONIC: Psionics}


def refusal(battle: Battle, figure: Figure) -> str | None:
    if figure.summoned:
        return f"{figure.name} is summoned, and has no sheet of its own."
    if Shaped in figure.components:
        return f"{figure.name} must be in its own shape."
    if not unit_or_none(battle.scenario.catalogue, own_profile(figure).unit):
        return f"This battle's catalogue has no {own_profile(figure).unit}."
    return None


def present_sheet(battle: Battle, name: str) -> Character:
    """With the hit points, gear and spells that the figure has left."""
    figure = common.on_map(battle, name)
    if why := refusal(battle, figure):
        raise Refused(why)
    recruit = recruit_of(battle, name)
    if not (recruit and (form := character_of(recruit))):  # an older save, or one of a monster's offspring
        profile = own_profile(figure)
        form = Character(unit=profile.unit, level=profile.level, race=profile.race or None, hero=profile.hero)
        recruit = _recruit(battle, figure, form)
    keys = form.file_keys() | {"name": name, "under": None, "hp": hit_points_key(figure)}
    if not figure.turn_budget:
        keys |= gear_keys(form, recruit, battle, battle.scenario.catalogue, [])
        keys |= {"conditions": lasting_conditions(battle, figure)}
        if recruit.profile.caster or form.spells is not None:
            chosen = {battle.scenario.catalogue.spells.name_of(each) for each in form.spells or ()}
            left = (
                each
                for each in _own_spells(battle.spells(figure))
                if each.kind == "spell" or each.name in chosen
            )
            keys["spells"] = [each.name for each in left]
            keys["spent"] = [*form.spent, *spells_cast(recruit, battle)][:MAX_NAMES]
    return Character.model_validate({key: value for key, value in keys.items() if value is not None})


def keeping_wounds(before: Character, after: Character) -> Character:
    """One number for its hit points is its new full score. Without any, it keeps what it had."""
    if isinstance(after.hp, str):
        return after
    full = after.full_hp or before.full_hp
    return after.model_copy(update={"hp": f"{max(1, full - before.wounds)}/{full}"})


def edit(battle: Battle, name: str, form: Character) -> None:
    figure, old_form = battle.figure(name), present_sheet(battle, name)
    if not unit_or_none(battle.scenario.catalogue, form.unit):
        raise Refused(f"There is no unit called {form.unit}.")
    form = keeping_wounds(old_form, form)
    require_hit_points(figure, form.full_hp)
    before, after = (_recruit(battle, figure, each) for each in (old_form, form))
    if form.token == old_form.token and form.unit == old_form.unit:  # its file may be elsewhere
        after = _with_token_of(figure, after)
    if figure.status.fate in STANDING:
        common.require_room(battle, figure.at, battle.board.span_at(figure.at, after.profile.span), figure)
    mutations.report_steps(battle, figure, finished=True)
    power = _power(battle, figure)
    with battle.events_muted():
        _change_profile(battle, figure, before, after)
        _change_innate_powers(battle, figure, before)
    _change_hit_points(figure, old_form, form, _power(battle, figure) - power)
    if figure.status.fate in STANDING and before.profile.span != after.profile.span:
        battle.resize_figure(figure)
    battle.add(figure, OwnSheet(after))
    common.emit_figure_state(battle, figure, "has a new sheet")
    if figure.turn_budget:
        budget, numbers = budget_of(figure), numbers_of(battle, figure)
        set_budget(
            battle, figure, min(budget.attacks, numbers.attacks), min(budget.defences, numbers.defences)
        )
    elif figure.fighting:
        _change_conditions(battle, figure, before, after)
    morale.recount_losses(battle, figure.own_side)
    common.finish_ruling(battle)


def _recruit(battle: Battle, figure: Figure, form: Character) -> Recruit:
    catalogue, file = battle.scenario.catalogue, TomlFile("", "", warband_folder())
    return FigureFactory(form, find_unit(catalogue, form.unit), catalogue, file, ()).recruit(
        figure.name, figure.at
    )


def _with_token_of(figure: Figure, recruit: Recruit) -> Recruit:
    token = figure.profile.token
    bare = recruit.bare and replace(recruit.bare, token=token)
    return replace(recruit, profile=replace(recruit.profile, token=token), bare=bare)


def _own_spells(spells: Sequence[Spell]) -> list[Spell]:
    return [each for each in spells if not each.item]


def _power(battle: Battle, figure: Figure) -> int:
    """What its build gives, under rules that have builds."""
    numbers = battle.rules.build_numbers(figure)
    return numbers.power if numbers else 0


def _change_profile(battle: Battle, figure: Figure, before: Recruit, after: Recruit) -> None:
    inventory, gear = transfers.inventory_of(battle, figure), figure.gear
    inventory.bare = with_age(after.bare or after.profile, figure.health.full)
    inventory.gold += after.gold - before.gold
    if after.possessions != before.possessions:
        listed = {each.name for each in (*before.possessions, *after.possessions)}
        unlisted = (each for each in inventory.possessions if each.name not in listed)  # not in the catalogue
        inventory.possessions = (*after.possessions, *unlisted)
    had, has = dict(before.ammo), dict(after.ammo)
    gear.ammo |= {
        title: count for title, count in has.items() if title not in gear.ammo or had.get(title) != count
    }
    for weapon in after.profile.weapons:
        if not weapon.ranges and weapon not in before.profile.weapons:
            gear.ammo.pop(weapon.title, None)  # a count of 0 marks one that was destroyed
    battle.add(figure, Spellbook(_spells_left(battle, figure, before, after)))
    first = after.profile.weapons[0].title
    transfers.refit(battle, figure, first if first != before.profile.weapons[0].title else "")
    if figure.turn_budget:
        battle.remove(figure, Spellbook)


def _spells_left(battle: Battle, figure: Figure, before: Recruit, after: Recruit) -> list[Spell]:
    """A power that it has used stays used."""
    used = Counter(each.name for each in _own_spells(before.spells))
    used -= Counter(each.name for each in _own_spells(battle.spells(figure)))
    left = []
    for spell in _own_spells(after.spells):
        used[spell.name] -= 1
        if used[spell.name] < 0:
            left.append(spell)
    return left


def _change_innate_powers(battle: Battle, figure: Figure, before: Recruit) -> None:
    for kind, applies in INNATE.items():
        if not applies(figure.profile):
            battle.remove(figure, kind)
        elif battle.get(figure, kind) is None:
            battle.add(figure, kind())
    plan = battle.plan(figure)
    needed = (_NEEDED_FOR.get(each.act.verb) for each in (plan.now, plan.settled) if each.act)
    if any(kind and battle.get(figure, kind) is None for kind in needed):
        transfers.give_up_action(battle, figure)
    if pools := battle.get(figure, Psionics):
        more = figure.profile.psionic - before.profile.psionic
        pools.attack, pools.defence = max(0, pools.attack + more), max(0, pools.defence + more)


def _change_hit_points(figure: Figure, before: Character, after: Character, more_power: int) -> None:
    """The sheet neither fells a figure nor raises one."""
    health, more = figure.health, after.full_hp - before.full_hp + more_power
    health.full = max(1, min(max_hit_points(figure), health.full + more))
    if health.hp > 0:
        health.hp = max(1, min(health.full, health.hp + more - after.wounds + before.wounds))


def _change_conditions(battle: Battle, figure: Figure, before: Recruit, after: Recruit) -> None:
    """Only those that the sheet itself lists."""
    for affliction in figure.status.afflictions:
        if affliction.condition in before.conditions and affliction.condition not in after.conditions:
            mutations.end_condition(battle, figure, affliction)
    for condition in after.conditions:
        if condition not in before.conditions:
            mutations.add_condition(battle, figure, condition, INDEFINITE)
    magic.cast_beforehand(battle, figure, after.under)
