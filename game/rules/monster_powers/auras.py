"""Abilities that need no action: a gaze, a stench, a song, or terror at the sight of a creature."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from game.battle.battle import Battle
from game.battle.components import Auras, Exposed
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between
from game.content.catalogue.records import Spell
from game.rules import magic, reach
from game.rules.attack import is_surprised
from game.rules.exchange import Exchange
from game.rules.illusions import is_unreal
from game.rules.magic.casting import cast
from game.rules.monster_powers import gazes
from game.rules.odds import on_d20


def _key(source: Figure, spell: Spell) -> str:
    """A figure saves once against a whole pack's stench, but against each creature's gaze."""
    return f"{spell.name}|{source.name}" if spell.aura == "gaze" else spell.name


def _senses(state: BattleState, figure: Figure, source: Figure, spell: Spell, at: Square | None) -> bool:
    if reach.gap_from(state, figure, source, at) > spell.reach(source.profile.casting_level):
        return False
    if spell.aura == "sound" and any(each.silent for each in (*figure.conditions, *source.conditions)):
        return False
    if spell.aura in ("smell", "sound"):
        return no_wall_between(state.board, at or figure.at, source.at)
    if spell.aura == "surprise" and not is_surprised(state, figure):
        return False
    if spell.aura == "gaze" and (gazes.is_averting(figure) or any(c.intangible for c in source.conditions)):
        return False
    return reach.sees(state, figure, source, at)


def is_exposed(
    state: BattleState, figure: Figure, source: Figure, spell: Spell, at: Square | None = None
) -> bool:
    """Whether the figure would have to save now. A gaze is met once a round, and any other aura once."""
    exposed = state.get(figure, Exposed)
    last = exposed.rounds.get(_key(source, spell)) if exposed else None
    if last is not None and (spell.aura != "gaze" or last == state.clock.round):
        return False
    if not (source.able and figure.able):
        return False
    reflects = spell.aura == "gaze" and gazes.reflects(figure)
    return (reflects or magic.can_affect(spell, figure)) and _senses(state, figure, source, spell, at)


def threats_to(state: BattleState, figure: Figure, at: Square | None) -> Iterator[tuple[Spell, Fraction]]:
    """Each aura that the figure would meet there, with its chance of failing the save."""
    met = {
        _key(foe, spell): spell
        for foe in state.foes(figure)
        for spell in foe.profile.auras
        if is_exposed(state, figure, foe, spell, at) and not (spell.aura == "gaze" and gazes.reflects(figure))
    }
    return ((spell, 1 - on_d20(magic.save_needed(figure, spell))) for spell in met.values())


def fall_chance(state: BattleState, figure: Figure, at: Square) -> float:
    """The chance that auras leave a figure that goes there helpless, charmed or stone."""
    fails = (chance for spell, chance in threats_to(state, figure, at) if _fells(spell))
    return float(1 - prod(1 - chance for chance in fails))


def _fells(spell: Spell) -> bool:
    return any(
        each.condition and each.condition.disables and not each.condition.flees for each in spell.effects
    )


def expose_all(battle: Battle) -> None:
    for source, _ in battle.fighting(Auras):
        for spell in source.profile.auras:
            near = (foe for foe in battle.foes(source) if is_exposed(battle, foe, source, spell))
            if met := [foe for foe in near if _can_notice(battle, foe, source, spell)]:
                _expose(battle, source, spell, met)


def _can_notice(battle: Battle, figure: Figure, source: Figure, spell: Spell) -> bool:
    """Under fog, the dark may hide what is in line of sight."""
    if is_unreal(battle, figure):
        return False
    return spell.aura in ("smell", "sound") or source in battle.known_to(figure).foes(figure)


def _expose(battle: Battle, source: Figure, spell: Spell, figures: list[Figure]) -> None:
    for figure in figures:
        exposed = battle.get(figure, Exposed) or Exposed()
        exposed.rounds[_key(source, spell)] = battle.clock.round
        battle.add(figure, exposed)
    exchange = Exchange(battle)
    mirrors = [each for each in figures if spell.aura == "gaze" and gazes.reflects(each)]
    if victims := tuple(each for each in figures if each not in mirrors):
        cast(exchange, magic.Aim(source, spell, victims[0].at, victims))
    for mirror in mirrors:
        if reach.sees(battle, source, mirror):
            gazes.announce_reflection(battle, mirror, spell)
            cast(exchange, magic.Aim(mirror, spell, source.at, (source,)))
    exchange.settle()
