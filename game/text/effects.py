"""Describes conditions, riders and spell effects in English."""

from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.records import Assailant, Condition, Effect, Quota, Rider, Spell, Weapon
from game.content.notation import signed
from game.content.phrases import capital, counted, listed, sentences_if, with_article
from game.rules.magic import kind_of
from game.rules.magic.effect_phrases import amount_text, duration_text, limit_sentences
from game.text.monster_powers import describe_other_damage, rider_details, rider_effect_text
from game.text.powers import modifier_clauses, power_clauses
from game.text.traits import describe_traits, trait_clauses

_CRAWL = 0.05  # a slower pace is not worth a number
_DELIVERIES = {"thrown": "thrown weapons", "shot": "shots", "blow": "blows"}
_BEHAVIOURS = {
    "normal": "acts normally",
    "idle": "stands still",
    "wander": "wanders",
    "nearest": "strikes whoever is nearest",
    "hostile": "attacks the caster's side",
}
AMOUNT_NAMES = {
    "images": "doubles",
    "strength": "points of strength",
    "levels": "levels",
    "weakness": "per cent of damage lost",
    "absorption": "points to absorb",
    "lost strength": "points of lost strength",
}


def _factor_text(factor: float) -> str:
    return {0.25: "a quarter of", 0.5: "half", 2: "twice"}.get(factor, f"{factor:g} times")


def _assailant_text(it: Assailant) -> str:
    skill = f"a monster of {it.hit_dice} hit dice" if it.hit_dice else "its caster"
    harm = f"does {it.dice}" if it.dice.count else "kills"
    return f"is attacked each round by {with_article(it.name)}, which hits as {skill} and {harm}"


def condition_clauses(it: Condition) -> list[str]:
    """What it does to a figure, such as "is helpless"."""
    front = listed(f"{ac} against {_DELIVERIES[kind]}" for kind, ac in it.front_ac.items())
    by_round = listed(f"{dice} from round {round}" for round, dice in it.dice_by_round.items())
    damage = f"{it.element} damage" if it.element else "damage"
    return sentences_if(
        (it.helpless and not (it.brief or it.petrifies), "is helpless"),
        (it.helpless and it.brief, "loses its action, but is at nobody's mercy"),
        (it.idle, "has no action"),
        (it.charmed, "fights for the caster's side"),
        (it.flees, "runs away"),
        (it.lured, "walks to whoever called it"),
        (it.half_damage, "does half damage"),
        (it.counts == "lost strength", "has lost strength"),
        (it.pace == 0, "cannot move"),
        (0 < it.pace < _CRAWL, "can hardly move"),
        (it.pace >= _CRAWL and it.pace != 1, f"moves at {_factor_text(it.pace)} its rate"),
        (it.attacks != 1, f"makes {_factor_text(it.attacks)} its usual attacks"),
        (it.bound, "is easier to hit"),
        (it.bound, "gains nothing from dexterity"),
        (it.bound, "cannot fly"),
        (it.prone, "has no use of its shield"),
        (it.to_hit, f"has {signed(it.to_hit)} to hit"),
        (it.damage, f"has {signed(it.damage)} to damage"),
        (it.saves, f"has {signed(it.saves)} to saves"),
        (it.morale, f"has {signed(it.morale)} to morale"),
        (front, f"from the front has armour class {front}"),
        (it.against_evil, f"puts evil foes at −{it.against_evil} to hit (some cannot touch it at all)"),
        (it.counts == "images", "has doubles, one of which a hit may find instead"),
        (it.counts == "strength", "is stronger"),
        (it.counts == "levels", "fights and saves as if of a higher level"),
        (it.unseen, "cannot be seen"),
        (it.dark, "can neither see nor be seen"),
        (it.blind, "sees nobody (it strikes at −4, and can aim no shot or spell)"),
        (it.petrifies, "is a statue, out of the battle and past harm"),
        (it.reflects_gaze, "turns a gaze back on its owner"),
        (it.grips, "has hold of a victim"),
        (it.afloat, "moves at its swimming rate"),
        (it.uncontrolled, "takes no orders"),
        (
            it.proof_below,
            f"is wounded only by magic weapons or monsters of {it.proof_below} hit dice or more",
        ),
        (it.counts == "weakness", "does less damage with its blows"),
        (it.counts == "absorption", f"takes no {it.element} damage until the ward is used up"),
        (it.drops_in, f"lets go of a metal weapon in round {it.drops_in}"),
        (it.grows_until, f"loses a point more each round until {it.grows_until} rounds are left"),
        (it.witless, "can cast no spell"),
        (it.behaviours, "acts at random"),
        (
            it.save_each_round is not None,
            f"escapes that each round with a save at {signed(it.save_each_round or 0)}",
        ),
        (it.damage_each_round, f"takes {it.damage_each_round} {damage} each round"),
        (by_round, f"takes {damage} each round: {by_round}"),
        (it.assailant, _assailant_text(it.assailant) if it.assailant else ""),
        (it.retaliates, f"does {_factor_text(it.retaliates)} the {damage} back to whoever strikes it"),
        (it.first_defence, f"puts each foe's first attack at a further −{it.first_defence}"),
        (it.deters, "cannot be attacked by a foe that fails a save"),
        (it.stops_missiles, "is proof against plain missiles"),
        (it.stops_level, f"is proof against spells of up to level {it.stops_level}"),
        (it.silent, "cannot speak a spell"),
        (it.intangible, "cannot be harmed by weapons"),
        (it.stops, f"is proof against {listed(it.stops)}"),
        *((True, each) for each in (*power_clauses(it), *trait_clauses(it.traits))),
        (it.drives_out, "makes for the edge of the area"),
        (it.renewed, "must save again each round"),
    )


def describe_condition(it: Condition) -> str:
    clauses = condition_clauses(it)
    chances = listed(f"{_BEHAVIOURS[each]} from {roll}" for roll, each in sorted(it.behaviours.items()))
    sentences = sentences_if(
        (clauses, f"the figure {listed(clauses)}."),
        (not clauses, "it makes no difference within a battle."),
        (chances, f"By each round's d100, it {chances}."),
        (it.lasting, "It outlasts the battle."),
        (it.ends_when_hurt, "A wound ends it."),
        (it.ends_on_attack, "It ends when the figure attacks."),
        (it.cancels, f"On one who is {listed(it.cancels, 'or')}, the two cancel out."),
    )
    return f"{capital(it.name)}: {' '.join(sentences)}"


def describe_rider(rider: Rider) -> list[str]:
    attacks = f"its first {counted(rider.first, 'attack')}"
    sentence = sentences_if(
        (True, f"{capital(rider.name)}: a hit"),
        (rider.first, f" by each of {attacks}" if rider.all_hit else f" by one of {attacks}"),
        (rider.attack, f" by attack {rider.attack} of its routine"),
        (rider.from_roll, f" on a roll of {rider.from_roll}" + " or more" * (rider.from_roll < 20)),
        (True, f" {rider_effect_text(rider)}"),
        (rider.chance < 100, f", {counted(rider.chance, 'time')} in 100"),
        (rider.save, ", unless the victim saves"),
        (rider.save_as != "death", f" against {rider.save_as}"),
        (rider.save_bonus, f" at {signed(rider.save_bonus)}"),
        (rider.spares, f". It spares {describe_traits(rider.spares)}"),
        (rider.against, f". It works only on {describe_traits(rider.against, 'or')}"),
        (rider.turns_as, f". It needs the turning roll of a cleric of level {rider.turns_as}"),
    )
    text = " ".join(["".join(sentence) + ".", *rider_details(rider)])
    return [text, *([describe_condition(rider.condition)] if rider.condition else [])]


def describe_riders(weapon: Weapon) -> list[str]:
    riders = (line for rider in weapon.every_rider for line in describe_rider(rider))
    bonuses = [f"It {listed(clauses)}." for each in weapon.modifiers if (clauses := modifier_clauses(each))]
    bonuses += ["These do not add up: the first that fits the foe is used."] * (len(bonuses) > 1)
    return [*describe_other_damage(weapon), *bonuses, *riders]


def _quota_text(band: Quota) -> str:
    number = band.number
    least, most = max(0, number.count + number.plus), number.count * number.sides + number.plus
    how_many = str(most) if least == most else f"{least} {'or' if most == least + 1 else 'to'} {most}"
    size = "any size" if band.up_to.dice >= MAX_LEVEL else f"up to {band.up_to} hit dice"
    return f"{how_many} of {size.replace('to 1 hit dice', 'to 1 hit die')}"


def describe_effect(effect: Effect, spell: Spell) -> list[str]:
    counts = effect.condition and effect.condition.counts and AMOUNT_NAMES[effect.condition.counts]
    by_class = listed(
        f"{dice} for {with_article(class_name)}" for class_name, dice in effect.by_class.items()
    )
    by_level = listed(f"{number} from level {level}" for level, number in sorted(effect.by_level.items()))
    quota = listed(map(_quota_text, effect.quota), "or")
    lasts = f" for {duration_text(effect)}" if duration_text(effect) and not effect.condition else ""
    saved, strong, spared = effect.if_saved, effect.if_strong, effect.if_spared
    sentences = sentences_if(
        (True, kind_of(effect).describe(effect, spell)),
        (effect.least > 1, f"A die that shows under {effect.least} counts as {effect.least}."),
        (
            counts and not by_level,
            f"{capital(counts or '')}: {amount_text(effect)}{by_class and ', or '}{by_class}.",
        ),
        (counts and by_level, f"The {counts} that it gives: {by_level}."),
        (effect.one_per_level, "It takes at most one figure for each level."),
        (effect.up_to, f"It spares those of more than {effect.up_to} hit dice."),
        (effect.unengaged, "It passes over those in melee."),
        (quota, f"The weakest first, it takes {quota}."),
        *((True, each) for each in limit_sentences(effect)),
        (saved, f"One who saves is {saved and saved.name}{lasts}."),
        (strong, f"A strong figure is {strong and strong.name} instead."),
        (spared, f"One whom it spares is {spared and spared.name}."),
        (effect.holds, f"The strong tear free in {counted(effect.holds, 'round')}; others take longer."),
        (effect.lingers.count, f"Its hold lasts {effect.lingers} rounds after a figure is out of it."),
        (effect.burns, f"Fire destroys it, and does {effect.burns} to those inside."),
        (effect.clings and effect.whom == "friends", "Aimed at a friend, it goes with that friend."),
        (
            effect.clings and effect.whom != "friends",
            "Aimed at a figure that fails to save, it goes with that figure.",
        ),
        (effect.low, "Fliers pass over it."),
        (effect.in_zone == "anyone", "It is done to those whom the zone catches."),
        (effect.in_zone == "runners", "It is done to those whom the zone catches charging or fleeing."),
        (effect.zone.drift, f"It drifts {effect.zone.drift} ft a round, away from where its user stood."),
        (effect.zone.melts, "A fire spell that touches it ends it."),
        (effect.zone.proof, "It cannot be dispelled."),
        (
            effect.zone.cancels,
            f"It cancels out with a zone that leaves one {listed(effect.zone.cancels, 'or')}.",
        ),
    )
    conditions = (each for each in (effect.condition, saved, strong, spared, effect.if_evil) if each)
    return [" ".join(sentences), *map(describe_condition, conditions)]
