"""Where a spell would go, and who is there."""

from dataclasses import dataclass, replace
from functools import lru_cache
from operator import attrgetter

from game.battle.components import Fate, Life
from game.battle.figure import Figure
from game.battle.orders import Act
from game.battle.state import BattleState
from game.board import areas
from game.board.board import Board
from game.board.geometry import SQUARE, gap
from game.board.layout import Square
from game.board.line_of_sight import in_sight
from game.content.catalogue.records import Area, Effect, Modifier, Quota, Spell, Weapon
from game.content.notation import Roll
from game.rules.dying import lingering
from game.rules.magic.effect_kind import kind_of, kinds_of
from game.rules.magic.targets import can_affect, is_meant_for, works_on
from game.rules.reach import gap_from, in_contact, sees, span_of, squares_of

_MAX_CACHED_AREAS = 500
_NAME, _IS_FIGHTING = attrgetter("name"), attrgetter("fighting")
_roll = lru_cache(maxsize=500)(Roll)  # a frozen record is slow to build


@dataclass(slots=True)  # not frozen: a frozen dataclass is several times slower to build
class Aim:
    """Where a spell would go if it were completed now."""

    caster: Figure
    spell: Spell
    at: Square
    targets: tuple[Figure, ...]
    area: tuple[Square, ...] = ()
    obstacle: str = ""  # why the spell could not be completed
    aimed_figure: Figure | None = None  # the figure that its area is aimed at
    path: tuple[Square, ...] = ()  # a line's flight, which may cross a square twice
    fallen: tuple[Figure, ...] = ()  # those in its area who are down but not dead, and whom it would wound
    resisted: dict[str, bool] | None = None  # by figure, since each rolls its resistance once for a spell
    quotas: dict[Quota, int] | None = None  # as rolled, since a spell's effects share them

    @property
    def level(self) -> int:
        return self.caster.profile.level_for(self.spell)

    @property
    def friends(self) -> list[Figure]:
        """The figures of the caster's team, the caster included, that the area would harm."""
        own = (
            [each for each in self.targets + self.fallen if not each.opposes(self.caster)]
            if self.area
            else []
        )
        if not own:
            return []
        harmful = [each for each in self.spell.effects if each.whom == "all" and kind_of(each).hostile]
        return [each for each in own if any(works_on(self.spell, effect, each.profile) for effect in harmful)]

    @property
    def hand(self) -> Weapon:
        """What a spell that must hit is rolled with."""
        hand, spell = self.caster.profile.weapons[-1], self.spell
        return replace(hand, modifiers=(Modifier(spell.name, to_hit=spell.to_hit),)) if spell.to_hit else hand

    def dice(self, effect: Effect, times: int | None = None) -> Roll:
        """The whole roll for an effect's damage or healing."""
        level = self.level
        times = effect.times(level) if times is None else times
        points = effect.per_level * level + effect.own_hp * self.caster.health.full
        return _roll(effect.dice.count * times, effect.dice.sides, effect.dice.plus * times + points)


def spell_of(state: BattleState, caster: Figure, act: Act) -> Spell:
    for spell in state.spells(caster):
        if spell.name == act.using:
            return spell
    raise KeyError(act.using)


def aim(
    state: BattleState,
    caster: Figure,
    spell: Spell,
    targets: list[Figure],
    to: Square | None,
    at: Square | None = None,
) -> Aim:
    """Aim at figures or at a square, from where the caster stands or from `at`."""
    obstacle = _why_silenced(state, caster, spell, at) if state.zones else ""
    if spell.kind == "flask":
        obstacle = state.rules.shot_obstacle(state, caster, at)
    if spell.aim == "self" or targets == [caster]:
        point, targets = at or caster.at, [caster]
    elif targets:
        point, obstacle = targets[0].at, obstacle or _out_of_range(state, caster, spell, targets[0], at)
    else:
        assert to
        feet = gap(at or caster.at, to, span_of(state, caster, at))
        seen = any(in_sight(state.board, square, to) for square in squares_of(state, caster, at))
        seen = seen and not caster.blind
        seen = seen or not any(kind.needs_sight for kind in kinds_of(spell))
        reach = spell.reach(caster.profile.level_for(spell))
        point, obstacle = to, obstacle or _range_obstacle(spell, reach, "that place", feet, seen)
    if not spell.area:
        return Aim(caster, spell, point, _reachable_targets(state, caster, spell, targets, at), (), obstacle)
    if spell.from_fire and all(gap(point, flame) for flame in flames(state)):
        obstacle = obstacle or f"{spell.name} needs a fire, and there is none there"
    area, path = _area_and_path(
        state, caster, spell.area.at_level(caster.profile.level_for(spell)), point, at
    )
    if all(kind_of(each).aimed_at == "ground" for each in spell.effects):
        return Aim(caster, spell, point, (), area, obstacle, targets[0] if targets else None, path)
    caught = _figures_caught(state, caster, spell, area, at)
    fallen = _fallen_caught(state, caster, spell, area) if lingering(state) else ()
    if spell.aim == "self" and not caught:
        obstacle = obstacle or "there is nobody near enough for it to work on"
    return Aim(caster, spell, point, caught, area, obstacle, targets[0] if targets else None, path, fallen)


def is_best_aimed_at_a_place(state: BattleState, spell: Spell) -> bool:
    """Where orders bind, a blast that followed a foe would be carried into its caster's own ranks."""
    if not (state.rules.binding_orders and spell.aim == "area" and spell.area) or spell.kind == "flask":
        return False
    if spell.area.shape in ("cone", "line") or any(each.clings for each in spell.effects):
        return False
    return any(each.whom == "all" and kind_of(each).hostile for each in spell.effects)


def flames(state: BattleState) -> list[Square]:
    """The squares of the fires on the map, of carried lights, of fiery creatures and of burning zones."""
    bearers = (f for f in state.figures if f.fighting and (f.profile.light or "fiery" in f.profile.traits))
    burning = (
        zone for zone in state.zones if any(each.element == "fire" for each in zone.spell.zone_effects)
    )
    return [
        *(each.at for each in state.lights),
        *(each.at for each in bearers),
        *(at for zone in burning for at in zone.squares),
    ]


def can_target(spell: Spell, figure: Figure) -> bool:
    """Healing may be aimed at the dying, and a wound that will not heal at a fallen foe that regenerates."""
    if figure.status.fate is not Fate.DOWN:
        return figure.fighting
    if spell.aim == "friend":
        return figure.life is Life.DYING and any(kind.aimed_at == "wounds" for kind in kinds_of(spell))
    power = figure.profile.regenerates if figure.life is Life.REGENERATING else None
    return bool(
        power and any(each.element in power.never and kind_of(each).wounds_fallen for each in spell.effects)
    )


def targets_of(state: BattleState, act: Act) -> list[Figure]:
    """Those of a spell's named targets at whom it can still be aimed."""
    targets = list(map(state.figure, act.targets))
    if all(map(_IS_FIGHTING, targets)):
        return targets
    spell = spell_of(state, state.figure(act.who), act)
    return [each for each in targets if can_target(spell, each)]


def _fallen_caught(
    state: BattleState, caster: Figure, spell: Spell, area: tuple[Square, ...]
) -> tuple[Figure, ...]:
    inside = [each for each in lingering(state) if not set(each.squares).isdisjoint(area)]
    wounding = [effect for effect in spell.effects if kind_of(effect).wounds_fallen] if inside else ()
    return tuple(each for each in inside if any(is_meant_for(effect, caster, each) for effect in wounding))


def landed_at(state: BattleState, thrown: Aim, point: Square, struck: Figure | None) -> Aim:
    """A thrown thing's area, once it has come down on a square."""
    landed = aim(state, thrown.caster, thrown.spell, [], point)
    landed.obstacle, landed.aimed_figure = "", struck
    if struck and struck.fighting and struck not in landed.targets:
        landed.targets += (struck,)
    return landed


def close_together(spell: Spell, targets: list[Figure]) -> bool:
    apart = max(0, spell.together - 2 * SQUARE)
    return not spell.together or all(a.gap_to(b) <= apart for a in targets for b in targets)


def _why_silenced(state: BattleState, caster: Figure, spell: Spell, at: Square | None) -> str:
    for zone in state.zones if spell.kind == "spell" else ():
        silent = zone.effect.condition and zone.effect.condition.silent
        if silent and (zone.follows == caster.name or (at or caster.at) in zone.squares):
            return f"{caster.name} cannot be heard in the {zone.name}"
    return ""


def _out_of_range(state: BattleState, caster: Figure, spell: Spell, target: Figure, at: Square | None) -> str:
    reach = spell.reach(caster.profile.level_for(spell))
    seen = sees(state, caster, target, at) if reach else in_contact(state, caster, target, at)
    return _range_obstacle(spell, reach, target.name, gap_from(state, caster, target, at), seen)


def _range_obstacle(spell: Spell, reach: int, name: str, feet: float, seen: bool) -> str:
    if feet > reach:
        limit = f"reaches {reach}" if reach else "needs a touch"
        return f"{name} is {feet:g} ft away, and {spell.name} {limit}"
    return "" if seen else f"{name} is out of sight"


def _reachable_targets(
    state: BattleState, caster: Figure, spell: Spell, targets: list[Figure], at: Square | None
) -> tuple[Figure, ...]:
    """A missile whose target is no longer in reach goes to the first target instead."""
    kept = targets[:1]
    for target in targets[1:]:
        near = close_together(spell, [*kept, target]) and not _out_of_range(state, caster, spell, target, at)
        kept.append(target if near else targets[0])
    return tuple(kept)


def _area_and_path(
    state: BattleState, caster: Figure, area: Area, point: Square, at: Square | None
) -> tuple[tuple[Square, ...], tuple[Square, ...]]:
    """Cached on the board, since the AI evaluates the same few aims many times."""
    board, key = state.board, (area, at or caster.at, span_of(state, caster, at), point)
    if (found := board.area_cache.get(key)) is None:
        if len(board.area_cache) > _MAX_CACHED_AREAS:
            board.area_cache.clear()
        squares = _shape(board, *key)
        path = tuple(squares) if area.shape == "line" else ()
        found = board.area_cache[key] = tuple(dict.fromkeys(squares)), path
    return found


def _shape(board: Board, area: Area, here: Square, span: int, point: Square) -> list[Square]:
    match area.shape:
        case "burst":
            return areas.burst(board, point, area.feet)
        case "square":
            return areas.block(board, here, point, area.feet)
        case "line":
            return areas.line(board, here, point, area.feet, area.rebounds)
        case "wall":
            return areas.wall(board, here, point, area.feet, area.width)
        case "ring":
            return areas.ring(board, point, area.feet)
        case "cone":
            return areas.cone(board, here, span, point, area.feet, area.width)


def _figures_caught(
    state: BattleState, caster: Figure, spell: Spell, area: tuple[Square, ...], at: Square | None
) -> tuple[Figure, ...]:
    inside = set(filter(_IS_FIGHTING, filter(None, map(state.occupied.get, area))))
    inside.discard(caster)
    if not set(squares_of(state, caster, at)).isdisjoint(area):
        inside.add(caster)
    caught = list({f for effect in spell.effects for f in inside if is_meant_for(effect, caster, f)})
    if spell.aim == "self":  # the area is so large that unaffected figures are not worth reporting
        caught = [each for each in caught if can_affect(spell, each)]
    return tuple(sorted(caught, key=_NAME))
