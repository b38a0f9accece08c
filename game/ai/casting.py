"""Choosing a spell, and where to aim it so that no friend is caught."""

from collections.abc import Iterator

from game.ai.situation import Situation
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.board.geometry import DIRECTIONS, SQUARE
from game.content.records import Effect, Spell
from game.rules import magic
from game.rules.magic import Aim
from game.rules.odds import on_d20
from game.rules.reach import sees

_CONSIDERED = 6  # foes
_THREATENED_WITHIN = 40  # feet
_WARD_WORTH = 2.0  # in hit points, like every worth here
_THRIFT = 0.5  # a level of spell is not spent for less


def best_spell(situation: Situation, only: str | None = None) -> Act | None:
    spells = {spell.name: spell for spell in situation.view.counsel(situation.figure).spells}
    options = [
        (worth - _THRIFT * min(spell.lists.values(), default=1), aim)
        for spell in spells.values()
        if only in (None, spell.name)
        for aim in _aims(situation, spell)
        if (worth := worth_of(situation, aim)) > 0
    ]
    if not options:
        return None
    aim = max(options, key=lambda option: option[0])[1]
    figure, name = situation.figure.name, aim.spell.name
    if aim.area:
        why = f"It cast {name} where it would catch the most foes and no friend."
        return Act(figure, Verb.CAST, (), name, aim.at, why=why)
    whom = aim.targets[0]
    why = {
        "self": f"It felt threatened, and cast {name}.",
        "friend": f"{whom.name} was badly hurt, so it cast {name}.",
    }.get(aim.spell.aim, f"It cast {name} where it would do most harm, at {whom.name}.")
    return Act(figure, Verb.CAST, (whom.name,), name, why=why)


def _aims(situation: Situation, spell: Spell) -> Iterator[Aim]:
    view, caster = situation.view, situation.figure
    if spell.aim == "self":
        yield magic.aim(view, caster, spell, [caster], None)
    elif spell.aim == "friend":
        for friend in (caster, *view.friends(caster)):
            if caster.gap_to(friend) <= (0 if situation.engaged else view.rules.pace(caster)) and sees(
                view, caster, friend
            ):
                yield Aim(caster, spell, friend.at, (friend,))  # it will walk over
    else:
        for foe in [each for each in situation.foes[: 4 * _CONSIDERED] if sees(view, caster, each)][
            :_CONSIDERED
        ]:
            yield magic.aim(view, caster, spell, [foe], None)
            if spell.area and spell.area.shape == "burst":
                # Centred behind a foe, the edge of a burst takes it and spares whoever it is fighting.
                dx, dy = DIRECTIONS[caster.bearing_to(foe)]
                furthest = int(spell.area.feet / (SQUARE * (1.5 if dx and dy else 1)))
                for back in sorted({furthest // 2, furthest}):
                    yield magic.aim(view, caster, spell, [], (foe.at[0] + dx * back, foe.at[1] + dy * back))


def worth_of(situation: Situation, aim: Aim) -> float:
    if aim.obstacle or aim.friends:
        return 0
    return sum(_effect_worth(situation, aim, effect) for effect in aim.spell.effects)


def _effect_worth(situation: Situation, aim: Aim, effect: Effect) -> float:
    mean = effect.dice.mean * effect.times(aim.level)
    if effect.kind == "heal":
        health = aim.targets[0].health
        return min(mean, health.full - health.hp) if 2 * health.hp <= health.full else 0
    if aim.spell.aim == "self":
        already = any(each.condition == effect.condition for each in aim.caster.status.afflictions)
        return _WARD_WORTH if not already and _threatened(situation) else 0
    foes = [each for each in aim.targets if _open_to(situation, aim, each)]
    if effect.kind == "condition":
        if effect.quota:
            foes = list(
                magic.within_quota(effect, magic.weakest_first(aim), lambda band: round(band.number.mean))
            )
        return sum(foe.health.hp for foe in foes)
    saved = (float(on_d20(magic.save_needed(foe))) / 2 if aim.spell.save else 0 for foe in foes)
    return sum(min(foe.health.hp, mean * (1 - part)) for foe, part in zip(foes, saved, strict=True))


def _open_to(situation: Situation, aim: Aim, foe: Figure) -> bool:
    return foe.able and magic.can_affect(aim.spell, foe) and not magic.stopped(situation.view, aim, foe)


def _threatened(situation: Situation) -> bool:
    view, caster = situation.view, situation.figure
    return any(
        foe.able
        and (not foe.gear.in_hand.melee or caster.gap_to(foe) <= _THREATENED_WITHIN)
        and sees(view, caster, foe)
        for foe in situation.foes[: 2 * _CONSIDERED]
    )
