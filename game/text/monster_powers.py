"""The words for monsters' powers: in the log, on the stage and in the Reference."""

from game.battle.events import Power, PowerShown
from game.content.catalogue.records import Reaction, Rider, Spell, Unit, Weapon
from game.content.notation import signed
from game.content.phrases import capital, counted, listed, sentences_if
from game.rules.magic.effect_phrases import WHOLE_BATTLE, dice_text

_SHOWN = {
    Power.FOLLOWS_UP: "follows up with its {}",
    Power.REFLECTS: "turns back the {}",
    Power.LOSES_HEAD: "loses a head",
    Power.MIST: "melts into mist",
    Power.ARMOUR_PITTED: "has its {} pitted",
    Power.GEAR_EATEN: "has its {} eaten away",
    Power.SEIZED: "is seized by {}",
}
_AURAS = {
    "gaze": "each round, on each foe within {} ft that meets its eyes",
    "sight": "once, on each foe that sees it within {} ft",
    "surprise": "once, on each surprised foe that sees it within {} ft",
    "smell": "once, on each foe that comes within {} ft",
    "sound": "once, on each foe that hears it within {} ft",
}


def shown_text(event: PowerShown) -> str:
    return _SHOWN[event.power].format(event.what)


def rider_effect_text(rider: Rider) -> str:
    """What a hit does, such as "drains 2 levels"."""
    dice = dice_text(rider.dice, rider.times)
    duration = "the rest of the battle" if rider.times >= WHOLE_BATTLE else f"{dice} rounds"
    leaves = f"leaves its victim {rider.condition and rider.condition.name} for {duration}"
    bonus = f" at {signed(rider.to_hit)}" * bool(rider.to_hit)
    return {
        "condition": f"takes a point of strength for {duration}, and kills at 0" if rider.weakens else leaves,
        "death": "kills",
        "drain": f"drains {'a level' if rider.levels == 1 else counted(rider.levels, 'level')}",
        "damage": f"does {dice} more",
        "double": "does double damage",
        "attacks": f"gives {counted(rider.times, 'more attack')}{bonus}, for {rider.dice} each",
        "hold": "clings to its victim" if rider.clings else "takes hold of a victim no larger than itself",
        "corrode": "eats metal armour: mail at once, plate in two hits, and one more for each plus",
    }[rider.kind]


def rider_details(rider: Rider) -> list[str]:
    """The sentences that follow what it does."""
    holds = rider.kind == "hold"
    return sentences_if(
        (rider.if_saved.count, f"One who saves takes {rider.if_saved}."),
        (
            rider.from_wounds,
            f"It works once such hits have taken {rider.from_wounds}% of a victim's hit points.",
        ),
        (rider.not_in_sunlight, "It fails in sunlight."),
        (
            holds and rider.dice.count,
            f"The victim takes {rider.dice} in each later round, with no roll to hit.",
        ),
        (rider.kills_after.count, f"The victim dies after {dice_text(rider.kills_after)} rounds."),
        (rider.sated.count, f"It leaves when it has drained {rider.sated}."),
        (holds and not rider.clings, "The victim may struggle free at the end of each round."),
    )


def describe_other_damage(weapon: Weapon) -> list[str]:
    if not (other := weapon.instead):
        return []
    cases = sentences_if(
        (other.against, f"against {listed(other.against, 'or')} foes"),
        (other.unless, f"unless it is {other.unless}"),
    )
    return [f"{capital(listed(cases, 'or'))}, it does {other.damage} instead."]


def describe_ability(spell: Spell) -> list[str]:
    return sentences_if(
        (
            spell.aura,
            f"It needs no action, and works {_AURAS.get(spell.aura or '', '').format(spell.range)}.",
        ),
        (spell.aura == "gaze", "Averted eyes, at −4 to hit, and blindness are safe. A mirror turns it back."),
        (spell.recharge, f"It can be used again after {counted(spell.recharge, 'round')}."),
        (spell.to_hit, f"That roll is at {signed(spell.to_hit)}."),
    )


def _describe_reaction(reaction: Reaction) -> str:
    condition = reaction.condition and reaction.condition.name
    does = {
        "condition": f"it is {condition} for {reaction.dice} rounds",
        "heal": "it regains a hit point for each die",
        "grow": "it gains a hit die",
        "split": "it splits in two" + f", and each part is {condition}" * bool(condition),
        "corrode": "it eats any metal one that strikes it",
    }[reaction.kind]
    harm = f", and takes {f'{reaction.most} at most' if reaction.most else 'no damage'}"
    return capital(f"hit by {listed(reaction.against, 'or')}, {does}{harm * (reaction.kind != 'corrode')}.")


def describe_powers(unit: Unit) -> list[str]:
    by_dice = listed(f"{dice} from {number}" for number, dice in sorted(unit.damage_by_hit_dice.items()))
    character_class, level = unit.saves_as or ("", 0)
    return sentences_if(
        (unit.swim, f"It swims at {unit.swim} inches, and water does not slow it."),
        (unit.blows != 1, f"It has {unit.blows:g} blows a round."),
        (
            unit.many_headed,
            "It has a head, and a blow, for each hit die, and loses them with its hit points.",
        ),
        (by_dice, f"Its damage goes by its hit dice: {by_dice}."),
        (unit.hits_as, f"It hits as a monster of {unit.hits_as} hit dice."),
        (unit.saves_as, f"It saves as a {character_class} of level {level}."),
        (
            unit.saves_better_over,
            f"It has +1 to saves for each hit point a die over {unit.saves_better_over}.",
        ),
        (unit.halves_weapons, "Weapons do it half damage."),
        (
            unit.spell_proof,
            "No spell or breath works on it" + ", except as follows" * bool(unit.reactions) + ".",
        ),
        *((True, _describe_reaction(each)) for each in unit.reactions),
        (unit.turns_to_mist, "At 0 hit points it melts into mist, and is out of the battle."),
        (unit.sun_kills_in, f"Sunlight destroys it in {counted(unit.sun_kills_in, 'round')}."),
        (unit.light, f"It gives light for {unit.light} ft."),
        (unit.morale, f"It has {signed(unit.morale)} to morale."),
    )
