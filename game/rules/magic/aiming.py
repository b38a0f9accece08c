"""Where a spell would go, and who is there."""

from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from game.battle.figure import Figure
from game.battle.orders import Act
from game.battle.state import BattleState
from game.board import areas
from game.board.board import Board
from game.board.geometry import SQUARE, gap
from game.board.layout import Square
from game.board.sight import in_sight
from game.content.catalogue.records import Area, Effect, Spell
from game.content.notation import Roll
from game.rules.magic.effect_kind import kind_of
from game.rules.magic.targets import can_affect, is_meant_for, works_on
from game.rules.reach import gap_from, in_contact, sees, span_of, squares_of

_MOST_KEPT = 500
_NAME = attrgetter("name")
_roll = lru_cache(maxsize=500)(Roll)  # a frozen record is slow to build


@dataclass(slots=True)  # not frozen, which would make each of very many several times slower to build
class Aim:
    """Where a spell would go if it were completed now."""

    caster: Figure
    spell: Spell
    at: Square
    targets: tuple[Figure, ...]
    area: tuple[Square, ...] = ()
    obstacle: str = ""  # why it could not be
    mark: Figure | None = None  # the figure that its area is aimed at
    path: tuple[Square, ...] = ()  # a line's flight, which may cross a square twice

    @property
    def level(self) -> int:
        return self.spell.cast_at or self.caster.profile.casting_level

    @property
    def friends(self) -> list[Figure]:
        """Those of the caster's own team, itself too, whom an area would harm."""
        if not self.area:
            return []
        own = [each for each in self.targets if not each.opposes(self.caster)]
        if not own:
            return []
        blind = [each for each in self.spell.effects if each.whom == "all" and kind_of(each).hostile]
        return [each for each in own if any(works_on(self.spell, effect, each.profile) for effect in blind)]

    def dice(self, effect: Effect, times: int | None = None) -> Roll:
        """All that an effect rolls for damage or healing."""
        times = effect.times(self.level) if times is None else times
        points = effect.per_level * self.level + effect.own_hp * self.caster.health.full
        return _roll(effect.dice.count * times, effect.dice.sides, effect.dice.plus * times + points)


def spell_of(table: BattleState, caster: Figure, act: Act) -> Spell:
    for spell in table.spells(caster):
        if spell.name == act.using:
            return spell
    raise KeyError(act.using)


def aim(
    table: BattleState,
    caster: Figure,
    spell: Spell,
    targets: list[Figure],
    to: Square | None,
    at: Square | None = None,
) -> Aim:
    """Aim at figures or at a square, from where the caster stands or from `at`."""
    obstacle = _gagged(table, caster, spell, at) if table.zones else ""
    if spell.aim == "self" or targets == [caster]:
        point, targets = at or caster.at, [caster]
    elif targets:
        point, obstacle = targets[0].at, obstacle or _beyond(table, caster, spell, targets[0], at)
    else:
        assert to
        far = gap(at or caster.at, to, span_of(table, caster, at))
        seen = any(in_sight(table.board, square, to) for square in squares_of(table, caster, at))
        reach = spell.reach(caster.profile.casting_level)
        point, obstacle = to, obstacle or _why_not(spell, reach, "that place", far, seen)
    if not spell.area:
        return Aim(caster, spell, point, _named(table, caster, spell, targets, at), (), obstacle)
    squares = _lay_out(table, caster, spell.area, point, at)
    area, path = tuple(dict.fromkeys(squares)), tuple(squares) if spell.area.shape == "line" else ()
    caught = _caught(table, caster, spell, area, at)
    if spell.aim == "self" and not caught:
        obstacle = obstacle or "there is nobody near enough for it to work on"
    return Aim(caster, spell, point, caught, area, obstacle, targets[0] if targets else None, path)


def close_together(spell: Spell, targets: list[Figure]) -> bool:
    apart = max(0, spell.together - 2 * SQUARE)
    return not spell.together or all(a.gap_to(b) <= apart for a in targets for b in targets)


def _gagged(table: BattleState, caster: Figure, spell: Spell, at: Square | None) -> str:
    for zone in table.zones if spell.kind == "spell" else ():
        silent = zone.effect.condition and zone.effect.condition.silent
        if silent and (zone.follows == caster.name or (at or caster.at) in zone.squares):
            return f"{caster.name} cannot be heard in the {zone.name}"
    return ""


def _beyond(table: BattleState, caster: Figure, spell: Spell, target: Figure, at: Square | None) -> str:
    reach = spell.reach(caster.profile.casting_level)
    seen = sees(table, caster, target, at) if reach else in_contact(table, caster, target, at)
    return _why_not(spell, reach, target.name, gap_from(table, caster, target, at), seen)


def _why_not(spell: Spell, reach: int, name: str, far: float, seen: bool) -> str:
    if far > reach:
        return (
            f"{name} is {far:g} ft away, and {spell.name} {f'reaches {reach}' if reach else 'needs a touch'}"
        )
    return "" if seen else f"{name} is out of sight"


def _named(
    table: BattleState, caster: Figure, spell: Spell, targets: list[Figure], at: Square | None
) -> tuple[Figure, ...]:
    """A missile meant for a target that has since got away goes to the first instead."""
    kept = targets[:1]
    for target in targets[1:]:
        near = close_together(spell, [*kept, target]) and not _beyond(table, caster, spell, target, at)
        kept.append(target if near else targets[0])
    return tuple(kept)


def _lay_out(
    table: BattleState, caster: Figure, area: Area, point: Square, at: Square | None
) -> list[Square]:
    """A caster weighs the same few aims again and again, so the board keeps them."""
    board, key = table.board, (area, at or caster.at, span_of(table, caster, at), point)
    if (squares := board.areas.get(key)) is None:
        if len(board.areas) > _MOST_KEPT:
            board.areas.clear()
        squares = board.areas[key] = _shape(board, *key)
    return squares


def _shape(board: Board, area: Area, here: Square, span: int, point: Square) -> list[Square]:
    match area.shape:
        case "burst":
            return areas.burst(board, point, area.feet)
        case "square":
            return areas.block(board, here, point, area.feet)
        case "line":
            return areas.line(board, here, point, area.feet, area.rebounds)
        case "cone":
            return areas.cone(board, here, span, point, area.feet, area.width)


def _caught(
    table: BattleState, caster: Figure, spell: Spell, area: tuple[Square, ...], at: Square | None
) -> tuple[Figure, ...]:
    standing = filter(None, map(table.occupied.get, area))
    inside = {figure for figure in standing if figure.fighting and figure is not caster}
    if any(map(area.__contains__, squares_of(table, caster, at))):
        inside.add(caster)
    caught = list({f for effect in spell.effects for f in inside if is_meant_for(effect, caster, f)})
    if spell.aim == "self":  # it covers so much ground that those whom it passes over are not worth a word
        caught = [each for each in caught if can_affect(spell, each)]
    return tuple(sorted(caught, key=_NAME))
