"""Aiming a spell, and the general effects that spells are made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from game.battle import events
from game.battle.figure import Figure
from game.battle.orders import Act, Overtaken, Refused, Verb
from game.battle.ruleset import Forecast, Odds, Rule
from game.battle.table import Table
from game.board import areas
from game.board.geometry import SQUARE, Arc, distance, gap
from game.board.layout import Square
from game.board.sight import in_sight
from game.content.catalogue import catalogue
from game.content.names import UnknownName
from game.content.records import SAVES, Effect, Quota, Spell
from game.rules import state
from game.rules.attack import exposed_arc
from game.rules.exchange import Exchange
from game.rules.reach import gap_from, in_contact, sees, span_of, squares_of


@dataclass(frozen=True, slots=True)
class Aim:
    """Where a spell would go if it were completed now."""

    caster: Figure
    spell: Spell
    at: Square
    targets: tuple[Figure, ...]
    area: tuple[Square, ...] = ()
    obstacle: str = ""  # why it could not be

    @property
    def level(self) -> int:
        return self.caster.profile.casting_level

    @property
    def friends(self) -> list[Figure]:
        """Those of the caster's own team, itself too, whom an area would harm."""
        caught = self.targets if self.area else ()
        return [each for each in caught if not each.opposes(self.caster) and can_affect(self.spell, each)]


def spell_of(table: Table, caster: Figure, act: Act) -> Spell:
    return next(spell for spell in table.counsel(caster).spells if spell.name == act.using)


def aim(
    table: Table,
    caster: Figure,
    spell: Spell,
    targets: list[Figure],
    to: Square | None,
    at: Square | None = None,
) -> Aim:
    """Aim at figures or at a square, from where the caster stands or from `at`."""
    here = at or caster.at
    if spell.aim == "self" or targets == [caster]:
        return Aim(caster, spell, here, (caster,))
    reach = spell.reach(caster.profile.casting_level)
    if targets:
        first = targets[0]
        point, name, far = first.at, first.name, gap_from(table, caster, first, at)
        seen = sees(table, caster, first, at) if reach else in_contact(table, caster, first, at)
    else:
        assert to
        point, name, far = to, "that place", gap(here, to, span_of(table, caster, at))
        seen = any(in_sight(table.board, square, to) for square in squares_of(table, caster, at))
    obstacle = ""
    if far > reach:
        obstacle = f"{name} is {far:g} ft away, and {spell.name} " + (
            f"reaches {reach}" if reach else "needs a touch"
        )
    elif not seen:
        obstacle = f"{name} is out of sight"
    if not spell.area:
        return Aim(caster, spell, point, _together(table, caster, spell, targets, at), (), obstacle)
    if spell.area.shape == "burst":
        area = areas.burst(table.board, point, spell.area.feet)
    else:
        area = areas.line(table.board, here, point, spell.area.feet)
    caught = {
        f.name: f for square in area if (f := table.occupied.get(square)) and f.fighting and f is not caster
    }
    if not set(area).isdisjoint(squares_of(table, caster, at)):
        caught[caster.name] = caster
    return Aim(caster, spell, point, tuple(caught[name] for name in sorted(caught)), tuple(area), obstacle)


def close_together(spell: Spell, targets: list[Figure]) -> bool:
    return all(a.gap_to(b) <= max(0, spell.together - 2 * SQUARE) for a in targets for b in targets)


def _together(
    table: Table, caster: Figure, spell: Spell, targets: list[Figure], at: Square | None
) -> tuple[Figure, ...]:
    """What was meant for a target that has since drawn apart goes to the first instead."""
    kept: list[Figure] = []
    for target in targets:
        near = close_together(spell, [*kept, target]) and sees(table, caster, target, at)
        kept.append(target if near else targets[0])
    return tuple(kept)


def band_of(effect: Effect, figure: Figure) -> Quota | None:
    return next((band for band in effect.quota if figure.profile.hit_dice <= band.up_to), None)


def can_affect(spell: Spell, figure: Figure) -> bool:
    if not set(spell.spares).isdisjoint(figure.profile.traits):
        return False
    return any(not effect.quota or band_of(effect, figure) for effect in spell.effects)


def stopped(table: Table, aim: Aim, target: Figure) -> bool:
    warded = any(aim.spell.name in each.condition.stops for each in target.status.afflictions)
    return warded and exposed_arc(table, target, aim.caster) is Arc.FRONT


def save_needed(figure: Figure) -> int:
    """On the bare die, against a spell. A 1 always fails."""
    bonus = sum(each.condition.saves for each in figure.status.afflictions)
    return max(2, figure.profile.saves[SAVES.index("spell")] - bonus)


def missiles(aim: Aim, effect: Effect) -> list[Figure]:
    """The target of each missile. They are dealt round the targets in turn."""
    return [aim.targets[i % len(aim.targets)] for i in range(effect.times(aim.level))]


def weakest_first(aim: Aim) -> list[Figure]:
    """Between equals, the one nearer the middle of the area. Those already helpless use up nothing."""
    awake = [each for each in aim.targets if can_affect(aim.spell, each) and not each.status.helpless]
    return sorted(awake, key=lambda each: (each.profile.hit_dice, distance(aim.at, each.at)))


def within_quota(effect: Effect, figures: list[Figure], number: Callable[[Quota], int]) -> Iterator[Figure]:
    """Each figure taken uses its share of the spell: an eighth, if eight of its strength could be taken."""
    left = Fraction(1)
    for figure in figures:
        band = band_of(effect, figure)
        if not band or not (most := number(band)) or left < Fraction(1, most):
            return
        left -= Fraction(1, most)
        yield figure


def cast(exchange: Exchange, aim: Aim) -> None:
    battle, caster, spell = exchange.battle, aim.caster, aim.spell
    battle.counsel(caster).spells.remove(spell)
    darts = [target for each in spell.effects if each.kind == "missiles" for target in missiles(aim, each)]
    names = tuple(target.name for target in darts or aim.targets)
    battle.emit(events.Cast(caster.name, spell.name, spell.show, aim.at, names, aim.area))
    for effect in spell.effects:
        if effect.kind in _EFFECTS:
            _EFFECTS[effect.kind](exchange, aim, effect)


def _saves(exchange: Exchange, spell: Spell, figure: Figure) -> bool:
    if not spell.save:
        return False
    roll, needed = exchange.battle.dice.roll(figure.name, "save", 20), save_needed(figure)
    exchange.battle.emit(events.Saved(figure.name, roll, needed, roll >= needed))
    if roll < needed:
        exchange.jolt(figure)
    return roll >= needed


def _touched(exchange: Exchange, aim: Aim, target: Figure) -> bool:
    if can_affect(aim.spell, target) and not stopped(exchange.battle, aim, target):
        return True
    exchange.battle.emit(events.Unharmed(target.name, aim.spell.name))
    return False


def _missiles(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    dice, by = effect.dice, aim.caster.name
    for target in missiles(aim, effect):
        exchange.face(aim.caster, target)
        if _touched(exchange, aim, target):
            faces = exchange.battle.dice.faces(by, "damage", dice)
            exchange.wound(
                events.Damaged(target.name, sum(faces) + dice.plus, 0, by, dice.sides, faces, dice.plus)
            )


def _damage(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    dice, by, times = effect.dice, aim.caster.name, effect.times(aim.level)
    faces, bonus = exchange.battle.dice.faces(by, "damage", dice, times), dice.plus * times
    for target in aim.targets:
        if _touched(exchange, aim, target):
            saved = _saves(exchange, aim.spell, target)
            if amount := after_save(aim.spell, sum(faces) + bonus, saved):
                note = "halved by the save" if saved else ""
                exchange.wound(events.Damaged(target.name, amount, 0, by, dice.sides, faces, bonus, note))


def after_save(spell: Spell, amount: int, saved: bool) -> int:
    return amount if not saved else amount // 2 if spell.save == "half" else 0


def _heal(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    def mend(target: Figure, faces: tuple[int, ...]) -> None:
        health, dice = target.health, effect.dice
        amount = min(sum(faces) + dice.plus, health.full - health.hp)
        health.hp += amount
        exchange.battle.emit(events.Healed(target.name, amount, health.hp, dice.sides, faces, dice.plus))

    for target in aim.targets:
        faces = exchange.battle.dice.faces(aim.caster.name, "damage", effect.dice, effect.times(aim.level))
        exchange.afterwards(partial(mend, target, faces))


def _condition(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    battle, numbers = exchange.battle, dict[Quota, int]()

    def number(band: Quota) -> int:
        if band not in numbers:
            dice, faces = band.number, battle.dice.faces(aim.caster.name, "effect", band.number)
            numbers[band] = sum(faces) + dice.plus
            battle.emit(
                events.Counted(aim.caster.name, str(band.up_to), numbers[band], dice.sides, faces, dice.plus)
            )
        return numbers[band]

    assert effect.condition
    targets = [target for target in aim.targets if _touched(exchange, aim, target)]
    for target in within_quota(effect, weakest_first(aim), number) if effect.quota else targets:
        if not _saves(exchange, aim.spell, target):
            rounds = effect.rounds_per_level * aim.level
            exchange.afterwards(partial(state.afflict, battle, target, effect.condition, rounds))


_EFFECTS = {"missiles": _missiles, "damage": _damage, "heal": _heal, "condition": _condition}
PROCESSORS: tuple[type[Rule], ...] = ()


def check_order(table: Table, figure: Figure, act: Act, targets: list[Figure]) -> Act:
    name, spells, current = figure.name, table.counsel(figure).spells, table.plan(figure).act
    if not spells:
        raise (Overtaken if figure.profile.caster else Refused)(f"{name} has no spells left.")
    typed = act.using or (current.using if current and current.verb is Verb.CAST else None) or spells[0].name
    try:
        spell = next((each for each in spells if each.name == typed), None) or catalogue().spells[typed]
    except UnknownName as unknown:
        raise Refused(f"For {name}, {unknown}") from None
    if spell not in spells:
        raise Refused(f"{name} does not have {spell.name} ready.")
    if figure.fleeing:
        raise Overtaken(f"{name} is fleeing, and will not stop to cast.")
    if figure.health.jolted_in == table.clock.round:
        raise Overtaken(f"{name} has been hurt this round, and cannot cast until the next.")
    if spell.aim == "self" or (spell.aim == "friend" and not targets):
        return replace(act, using=spell.name, targets=(name,), to=None)
    if spell.aim == "friend" and (len(targets) > 1 or targets[0].opposes(figure)):
        raise Refused(f"{spell.name.capitalize()} is for one friend.")
    if spell.aim == "foes" and not (targets and all(target.opposes(figure) for target in targets)):
        raise Refused(f"{spell.name.capitalize()} needs a foe to aim at.")
    if spell.aim == "foes" and not close_together(spell, targets):
        raise Refused(f"The targets of {spell.name} must stand within one {spell.together} ft square.")
    if spell.aim == "area" and (
        figure in targets or not (targets or (act.to and table.board.layout.holds(act.to)))
    ):
        raise Refused(f"{spell.name.capitalize()} needs another figure or a square to aim at.")
    return replace(act, using=spell.name, to=None if targets else act.to)


def foretell(view: Table, card: Forecast, aim: Aim) -> None:
    from game.rules import odds

    if aim.spell.aim in ("self", "friend"):
        card.notes.append(aim.spell.about)
        return
    effect = aim.spell.effects[0]
    victims = sorted(dict.fromkeys(aim.targets), key=aim.caster.opposes)  # friends first: they matter most
    for victim in victims[:7]:
        if effect.condition:
            label, working = f"{victim.name} {effect.condition.name}", ""
        else:
            times = (
                missiles(aim, effect).count(victim) if effect.kind == "missiles" else effect.times(aim.level)
            )
            save = f", saves on {save_needed(victim)}" if aim.spell.save else ""
            label, working = (
                f"Kill {victim.name}",
                f"{times} × {effect.dice} against {victim.health.hp} hp{save}",
            )
        if not can_affect(aim.spell, victim) or stopped(view, aim, victim):
            working = "it is proof against this"
        card.odds.append(
            Odds(label, odds.spell_takes(view, aim, effect, victim), working, not victim.opposes(aim.caster))
        )
    if len(victims) > 7:
        card.notes.append(f"It also catches {', '.join(each.name for each in victims[7:][:12])}.")
    if aim.friends:
        card.notes.append(f"It would catch your own: {', '.join(friend.name for friend in aim.friends[:4])}.")
    if not victims:
        card.notes.append("Nobody is in its area now.")


def complete(exchange: Exchange, aim: Aim, act: Act) -> None:
    battle, caster = exchange.battle, aim.caster
    aim = replace(aim, targets=tuple(each for each in aim.targets if each.fighting))
    if not aim.targets and not aim.area:
        return
    strangers = [friend.name for friend in aim.friends if friend.name not in battle.plan(caster).included]
    if strangers and not act.reckless:
        lapsed = events.Lapsed(caster.name, aim.spell.name, f"it would catch {', '.join(strangers)}")
        battle.emit(lapsed, secret_of=caster)
    else:
        cast(exchange, aim)
    exchange.afterwards(partial(state.spend, battle, caster))
