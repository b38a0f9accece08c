"""Whether an order to cast can be given, and if not, why not."""

from dataclasses import replace

from game.battle.figure import Figure
from game.battle.orders import Act, Overtaken, Refused, Verb
from game.battle.state import BattleState
from game.content.catalogue.catalogue import catalogue
from game.content.catalogue.records import Spell
from game.content.names import Index, UnknownName
from game.rules.magic.aiming import close_together
from game.rules.magic.effect_kind import kind_of, kinds_of


def check_order(table: BattleState, figure: Figure, act: Act, targets: list[Figure]) -> Act:
    """The order with its blanks filled in. Raises Refused."""
    name, spell = figure.name, _chosen(table, figure, act)
    if figure.fleeing:
        raise Overtaken(f"{name} is fleeing, and will not stop to cast.")
    if spell.kind == "spell" and figure.health.interrupted_in == table.clock.round:
        raise Overtaken(f"{name} has been hurt this round, and cannot cast until the next.")
    if spell.aim == "self" or (spell.aim == "friend" and not targets):
        return replace(act, using=spell.name, targets=(name,), to=None)
    if spell.aim == "friend" and (len(targets) > 1 or targets[0].opposes(figure)):
        raise Refused(f"{spell.name.capitalize()} is for one friend.")
    if spell.aim == "foes":
        _check_foes(figure, spell, targets)
    if spell.aim == "area":
        _check_place(table, figure, spell, act, targets)
    return replace(act, using=spell.name, to=None if targets else act.to)


def _chosen(table: BattleState, figure: Figure, act: Act) -> Spell:
    """A name is looked for among the figure's own, which may not be in the catalogue."""
    name, spells, current = figure.name, table.spells(figure), table.plan(figure).act
    if not spells:
        raise (Overtaken if figure.profile.caster else Refused)(f"{name} has no spells left.")
    typed = act.using or (current.using if current and current.verb is Verb.CAST else None) or spells[0].name
    own = {spell.name: spell for spell in spells}
    if typed in own:
        return own[typed]
    known = catalogue().spells.things | own
    aliases = {alias: spell.name for spell in known.values() for alias in spell.also}
    try:
        spell = Index("spell", known, aliases)[typed]
    except UnknownName as unknown:
        raise Refused(f"For {name}, {unknown}") from None
    if spell.name not in own:
        raise Refused(f"{name} does not have {spell.name} ready.")
    return spell


def _check_foes(figure: Figure, spell: Spell, targets: list[Figure]) -> None:
    title = spell.name.capitalize()
    if not (targets and all(target.opposes(figure) for target in targets)):
        raise Refused(f"{title} needs a foe to aim at.")
    if len(set(targets)) > spell.most and not any(each.any_number_of_targets for each in kinds_of(spell)):
        raise Refused(f"{title} is for {'one foe' if spell.most == 1 else f'{spell.most} foes at most'}.")
    if not close_together(spell, targets):
        raise Refused(f"The targets of {spell.name} must stand within one {spell.together} ft square.")


def _check_place(table: BattleState, figure: Figure, spell: Spell, act: Act, targets: list[Figure]) -> None:
    """A blessing may be centred on its caster. A blast may not, and a line or a cone needs a direction."""
    gentle = all(each.whom != "all" or not kind_of(each).hostile for each in spell.effects)
    pointed = spell.area is not None and spell.area.shape in ("line", "cone")
    if targets:
        sound = figure not in targets or (gentle and not pointed)
    else:
        sound = bool(
            act.to and table.board.layout.holds(act.to) and not (pointed and act.to in figure.squares)
        )
    if not sound:
        raise Refused(f"{spell.name.capitalize()} needs another figure or a square to aim at.")
