"""The parts of an effect's description that several kinds share."""

from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.records import Budget, Effect, Savers, Spell
from game.content.notation import Roll, signed
from game.content.phrases import counted, listed, sentences_if, term, with_article

WHOLE_BATTLE = 1000  # rounds


def dice_text(dice: Roll, times: int = 1) -> str:
    """A die of one side stands for a plain number."""
    if dice.sides == 1:
        return str((dice.count + dice.plus) * times)
    return f"{dice} × {times}" if times > 1 else str(dice)


def per_levels_text(levels: int) -> str:
    return "for each level" if levels == 1 else f"for every {levels} levels"


def amount_text(effect: Effect) -> str:
    each = f" {per_levels_text(effect.levels_each)}" if effect.levels_each else ""
    parts = sentences_if(
        (effect.dice.count, f"{dice_text(effect.dice)}{each}"),
        (effect.points, str(effect.points)),
        (effect.per_level, f"{effect.per_level} for each level"),
        (effect.own_hp, "its user's full hit points"),
    )
    return " plus ".join(parts)


def damage_text(effect: Effect) -> str:
    return f"{effect.element} damage" if effect.element else "damage"


def condition_name_text(effect: Effect) -> str:
    return effect.condition.name if effect.condition else ""


def duration_text(effect: Effect) -> str:
    if effect.rounds >= WHOLE_BATTLE:
        return "the rest of the battle"
    parts = sentences_if(
        (effect.rounds, counted(effect.rounds, "round")),
        (effect.rounds_dice.count, f"{effect.rounds_dice} rounds"),
        (effect.rounds_per_level, f"{counted(effect.rounds_per_level, 'round')} a level"),
    )
    return " plus ".join(parts)


def whom_text(effect: Effect, spell: Spell) -> str:
    if effect.whom in ("self", "others"):
        return "its user" if effect.whom == "self" else "anyone else"
    if spell.area:
        return f"{'everyone' if effect.whom == 'all' else effect.whom} in the area"
    return {"self": "its user", "friend": "one friend"}.get(spell.aim, "its target")


def limit_sentences(effect: Effect) -> list[str]:
    """Whom the effect takes, and at what risk."""
    budget, (least, most) = effect.budget or Budget(), effect.over_level or (0, 0)
    points = sentences_if(
        (budget.dice.count, str(budget.dice)),
        (budget.points, str(budget.points)),
        (budget.per_level, f"{budget.per_level} for each level"),
    )
    costs = listed(f"{cost} from {dice} hit dice" for dice, cost in budget.costs.items())
    over = (
        f"{least} or more" if most >= MAX_LEVEL else f"{least} to {most}" if least > 0 else f"at most {most}"
    )
    chances = effect.survival.values() or [0]
    return sentences_if(
        (effect.over_level and most > 0, f"This is for those whose hit dice exceed its level by {over}."),
        (effect.over_level and most <= 0, f"This is for those with hit dice up to its level{term(most)}."),
        (
            points and not costs,
            f"The hit dice that it takes in all, the weakest first: {' plus '.join(points)}.",
        ),
        (
            points and costs,
            f"It spends {' plus '.join(points)} points, the weakest first. A victim costs {costs}.",
        ),
        (effect.most, f"The most that it gives is {effect.most}."),
        (
            effect.survival,
            f"The chance to survive it is {min(chances)}% to {max(chances)}%, by constitution.",
        ),
    )


def saver_sentences(spell: Spell) -> list[str]:
    """Who may save, and how, where that is unusual."""
    savers = spell.savers or Savers()
    who = sentences_if(
        (savers.kinds, f"count as {listed(savers.kinds, 'or')}"),
        (savers.hit_dice <= MAX_LEVEL, f"have {savers.hit_dice} hit dice or more"),
        (savers.over_level, "have more hit dice than its caster has levels"),
        (savers.most_intelligence >= 0, f"have an intelligence of {savers.most_intelligence} or less"),
    )
    by_kind = listed(
        f"{signed(bonus)} for {with_article(kind)}" for kind, bonus in spell.save_by_kind.items()
    )
    return sentences_if(
        (who, f"Only those may save who {listed(who, 'or')}."),
        (by_kind, f"The save is at {by_kind}."),
        (
            spell.disbelief.count,
            f"Its target sees through it by rolling under its intelligence on {spell.disbelief}.",
        ),
    )
