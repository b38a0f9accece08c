"""The checks on an order to cast."""

from dataclasses import replace

from game.battle.figure import Figure
from game.battle.orders import Act, ObsoleteOrder, Refused, Verb
from game.battle.state import BattleState
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Spell
from game.content.names import NameIndex, UnknownName, folded
from game.rules.magic.aiming import close_together
from game.rules.magic.effect_kind import kind_of, kinds_of


def check_order(state: BattleState, figure: Figure, act: Act, targets: list[Figure]) -> Act:
    """The order with its blanks filled in. Raises Refused."""
    name, spell = figure.name, _choose_spell(state, figure, act)
    if (shape := figure.profile.shape) and not spell.changes_shape:
        raise ObsoleteOrder(f"{name} is a {shape.name} now, and must take its own shape first.")
    if spell.changes_shape and not shape and not any(each.shape for each in spell.effects):
        raise ObsoleteOrder(f"{name} is in its own shape already.")
    if figure.fleeing:
        raise ObsoleteOrder(f"{name} is fleeing, and will not stop to cast.")
    if spell.kind == "spell" and figure.health.interrupted_in == state.clock.round:
        raise ObsoleteOrder(f"{name} has been hurt this round, and cannot cast until the next.")
    if spell.kind == "spell" and (dulled := next((c for c in figure.conditions if c.witless), None)):
        raise ObsoleteOrder(f"{name} is {dulled.name}, and can cast no spell.")
    if spell.aim == "self" or (spell.aim == "friend" and not targets):
        return replace(act, using=spell.name, targets=(name,), to=None)
    if spell.aim == "friend" and (len(targets) > 1 or targets[0].opposes(figure)):
        raise Refused(f"{spell.name.capitalize()} is for one friend.")
    if spell.aim == "foes":
        _check_foes(figure, spell, targets)
    if spell.aim == "area":
        _check_area(state, figure, spell, act, targets)
    is_complete = act.using == spell.name and not (targets and act.to)  # a frozen record is slow to copy
    return act if is_complete else replace(act, using=spell.name, to=None if targets else act.to)


def names_flask(state: BattleState, figure: Figure, typed: str) -> bool:
    """A flask may be thrown by an order to shoot, as well as by one to cast."""
    for each in state.spells(figure):
        if each.kind == "flask" and folded(typed) in map(folded, (each.name, *each.also)):
            return True
    return False


def _choose_spell(state: BattleState, figure: Figure, act: Act) -> Spell:
    """The figure's own spells are searched too, since they may not be in the catalogue."""
    name, spells, current = figure.name, state.spells(figure), state.plan(figure).act
    if not spells:
        raise (ObsoleteOrder if figure.profile.caster else Refused)(f"{name} has no spells left.")
    typed = act.using or (current.using if current and current.verb is Verb.CAST else None) or spells[0].name
    own = {spell.name: spell for spell in spells}
    if typed in own:
        return own[typed]
    known = {**default_catalogue().spells.entries, **own}
    aliases = {alias: spell.name for spell in known.values() for alias in spell.also}
    try:
        spell = NameIndex("spell", known, aliases)[typed]
    except UnknownName as unknown:
        raise Refused(f"For {name}, {unknown}") from None
    if spell.name not in own:
        raise Refused(f"{name} does not have {spell.name} ready.")
    return own[spell.name]


def _check_foes(figure: Figure, spell: Spell, targets: list[Figure]) -> None:
    title = spell.name.capitalize()
    if not (targets and all(target.opposes(figure) for target in targets)):
        raise Refused(f"{title} needs a foe to aim at.")
    if len(set(targets)) > spell.most and not any(each.any_number_of_targets for each in kinds_of(spell)):
        raise Refused(f"{title} is for {'one foe' if spell.most == 1 else f'{spell.most} foes at most'}.")
    if not close_together(spell, targets):
        raise Refused(f"The targets of {spell.name} must stand within one {spell.together} ft square.")


def _check_area(state: BattleState, figure: Figure, spell: Spell, act: Act, targets: list[Figure]) -> None:
    """A blessing may be centred on its caster. A blast may not, and a line or a cone needs a direction."""
    harmless = all(each.whom != "all" or not kind_of(each).hostile for each in spell.effects)
    directional = spell.area is not None and spell.area.shape in ("line", "cone", "wall")
    if targets:
        valid = figure not in targets or (harmless and not directional)
    else:
        on_map = act.to and state.board.layout.contains(act.to)
        valid = bool(on_map) and not (directional and act.to in figure.squares)
    if not valid:
        raise Refused(f"{spell.name.capitalize()} needs another figure or a square to aim at.")
