"""A plain label and a tip for each field that the definition of a unit or a trap can hold."""

from typing import NamedTuple

from game.content.catalogue.record_reader import key_of


class FieldLabel(NamedTuple):
    label: str
    tip: str = ""


_KINDS = "such as undead, giant or a unit's name, with commas between"
_DANGERS = "such as fire, cold or poison, with commas between"
# By field, or by a record's tag and a field where its meaning differs from that in other records.
_LABELS = {
    # A unit.
    "about": ("description", "What the sheet and the reference say of it."),
    "also": ("other names", "Other names by which a file or a search finds it, with commas between."),
    "xp": ("experience", "The experience for defeating it, before that for its hit points."),
    "hit_dice": ("hit dice", "Each is a d8, as in 4+1."),
    "hit_points": ("hit point dice", "What is rolled for one with no hit dice, as in d4."),
    "hp": ("fixed points", "Its hit points, in place of rolling."),
    "later_spells": ("later spells", 'Its usual spells from a level on, as in 5 = ["fireball"].'),
    "blows": ("blows", "In a round. 1.5 is three blows in two rounds."),
    "damage_by_hit_dice": ("damage by size", 'Its own attack from so many hit dice on, as in 8 = "2d8".'),
    "light": ("light", "How many feet it lights around it."),
    "catches": ("catches", "A kind of missile that it can catch, and its chance in 100, as in boulder, 30."),
    "swim": ("swims", "Its move rate in water."),
    "many_headed": ("many heads", "It has a head, and a bite, for each hit die."),
    "hits_as": ("hits as", "The hit dice by which it rolls to hit, in place of its own."),
    "saves_as": ("saves as", "A class and a level whose saves it uses, as in fighter, 4."),
    "saves_better_over": ("tough over", "It has +1 to saves for each hit point a die over this."),
    "halves_weapons": ("half damage", "Weapons do it half damage."),
    "spell_proof": ("spell-proof", "No spell affects it, except by the elements of its reactions."),
    "turns_to_mist": ("turns to mist", "At 0 hit points it escapes as mist."),
    "sun_kills_in": ("sun kills in", "The rounds of sunlight that destroy it."),
    "morale": ("morale", "Its bonus in a morale check."),
    "magic_resistance": ("resists magic", "Its chance in 100 to ignore a spell that is cast at level 11."),
    "sees_unseen": ("sees unseen", "It notices the invisible within so many feet."),
    "attack": ("own attack", "Its claws or its bite."),
    "regenerates": ("regeneration", "Its wounds heal as it fights."),
    "last_stand": ("last stand", "It fights on for a time with no hit points."),
    "modifiers": ("bonus", "To hit, damage, defence or saves, perhaps only against some foes."),
    "resists": ("resistance", "It takes less, or more, from some dangers."),
    "reactions": ("reaction", "What an element or a weapon does to it, in place of damage."),
    # Regeneration, and a last stand.
    "points": ("points a round", "The hit points that it regains in each round."),
    "after": ("begins after", "The rounds that pass after its first wound."),
    "never": ("never heals", f"The elements whose wounds stay, {_DANGERS}."),
    "rounds": ("rounds", "The dice for how long it fights on."),
    "down_to": ("down to", "It falls at once at so many hit points."),
    # A bonus.
    "name": ("name", "What the chronicle and the sums call it."),
    "to_hit": ("to hit", "Added to its roll to hit."),
    "modifier.damage": ("to damage", "Added to its damage."),
    "damage_per_level": ("for each level", "Added to its damage for each of its levels."),
    "extra_dice": ("extra dice", "Added to its damage, as in d6."),
    "dice_times": ("dice times", "Multiplies the weapon's dice."),
    "defence": ("defence", "Taken off a foe's roll to hit it."),
    "saves": ("to saves", "Added to its saves."),
    "modifier.dice": (
        "other dice",
        "In place of the weapon's: the usual, and against the large, as in d8, d12.",
    ),
    "against": ("against", f"It holds only against these, {_KINDS}."),
    "using": ("using", "It holds only with these weapons, or with melee or missile."),
    "wielder": ("wielded by", f"Its user must be all of these, {_KINDS}."),
    "unless_dexterity": ("unless dex", "Its defence is nothing to a foe with this much dexterity."),
    # A resistance, and a reaction.
    "resistance.against": ("against", f"The dangers that it resists, {_DANGERS}."),
    "share": ("share taken", "Multiplies the damage: 0.5 is half, and 2 is double."),
    "per_die": ("on each die", "Added to each die of the damage."),
    "share_if_saved": ("if it saves", "The share that it takes if it makes its save."),
    "most": ("at most", "The most damage that gets through."),
    "resistance.chance": ("ignores", "Its chance in 100 to ignore such a spell altogether."),
    "reaction.against": ("set off by", f"What it reacts to, {_DANGERS}."),
    "kind": ("kind", "What happens."),
    "condition": ("condition", "The condition that results."),
    "dice": ("dice", "Of damage, or of rounds if there is a condition."),
    # An attack.
    "damage": ("damage", "The dice for a hit, as in 2d6."),
    "large": ("against large", "The dice for a hit on a large foe."),
    "routine": ("further blows", "The dice of its further claws and bites, with commas between."),
    "factor": ("speed factor", "Under the classic rules, a lower one strikes first in a tie."),
    "speed": ("speed", "The segments that a blow takes under the revised rules."),
    "length": ("length", "In feet. The longer weapon strikes first in a charge."),
    "hands": ("hands", "With two, a shield does not count."),
    "one_hand_from": ("one hand from", "The strength that frees the other hand."),
    "with_shield": ("with a shield", "The weapon that it counts as in one hand."),
    "sets": ("set against", "The chargers that take double damage when it is set."),
    "edged": ("edged", "An edge or a point does half damage to bare bones."),
    "melee": ("in melee", "It can be used in melee."),
    "natural": ("natural", "It is a part of its body."),
    "ranges": ("ranges", "Short, medium and long, in feet, as in 10, 20, 30."),
    "shots": ("shots", "How many it shoots in a round."),
    "every": ("every", "The rounds from one shot to the next."),
    "ammo": ("ammunition", "How many shots it has."),
    "thrown": ("thrown", "Strength adds to the damage of a throw."),
    "missile": ("missile", "How a shot is drawn."),
    "plus": ("magic plus", "Added to hit and to damage. It then counts as magic."),
    "silver": ("silver", "It hurts what only silver hurts."),
    "wooden": ("wooden", "Nothing that eats metal harms it."),
    "item": ("item", "The item whose powers it gives to its bearer."),
    "returns_to": ("returns to", f"It comes back to a thrower who is all of these, {_KINDS}."),
    "shot_from": ("shot from", "The weapons for which it is a missile."),
    "looks_like": ("looks like", "The weapon that is drawn for it."),
    "weight": ("weight", "In pounds."),
    "price": ("price", "In gold pieces."),
    "sword": ("sword", "A magic one has a sword's price."),
    "rider": ("effect", "What a hit does besides its damage, such as poison."),
    "riders": ("further effect", "Another thing that a hit does besides its damage."),
    "instead": ("other damage", "What it does to some foes in place of its usual damage."),
    "unless": ("unless", "It does its usual damage while it has this condition."),
    # What a hit does besides its damage.
    "save": ("allows a save", "Its victim can save against it."),
    "chance": ("chance", "The chance in 100 that a hit carries it."),
    "from_roll": ("from roll", "The least roll of the d20 that carries it."),
    "first": ("first blows", "Only so many of its blows carry it."),
    "times": ("dice times", "What the dice are multiplied by."),
    "spares": ("spares", "It does nothing to a foe with one of these traits."),
    "turns_as": ("turns as", "In place of a chance, a turning roll by a cleric of this level."),
    "rider.attack": ("only blow", "Only this blow carries it, counting from 1."),
    "all_hit": ("all must hit", "It comes once, when those first blows have all hit one foe."),
    "from_wounds": ("after wounds", "The percentage of its victim's hit points that it must have taken."),
    "not_in_sunlight": ("not in sunlight", "It fails in sunlight."),
    "save_as": ("save against", "The kind of save that resists it."),
    "save_bonus": ("to the save", "Added to its victim's save."),
    "if_saved": ("if saved", "The dice of damage to a victim that saves."),
    "levels": ("levels", "How many a drain takes."),
    "rider.to_hit": ("to hit", "Added to its further attacks."),
    "clings": ("clings", "It goes with its victim, who cannot break free."),
    "sated": ("sated at", "The dice of hit points that it drains before it leaves."),
    "kills_after": ("kills after", "The dice of rounds that its hold takes to kill."),
    # A trap.
    "trap.about": ("description", "What is said of it when it is found."),
    "springs_on": ("springs on", "Its chances in 6 of springing under a figure."),
    "trap.damage": ("damage", "The dice of damage, as in 2d6."),
    "element": ("element", "Such as fire or poison. Those who are immune to it take no harm."),
    "attacks_as": ("attacks as", "It must hit, as a monster of so many hit dice."),
    "trap.save": ("save against", "A save halves its damage, and wards off its condition."),
    "trap.rounds": ("rounds", "The dice for how long its condition lasts."),
    "trap.feet": ("catches all", "It also catches everyone within so many feet."),
    "alarm": ("alarm", "It is heard from far off."),
    "pit": ("pit", "It stays open, and its victim must climb out. A chest cannot hold it."),
    "stone": ("stonework", "A race with a sense for stonework may notice it."),
    "trap.shown_as": ("looks like", "How it is drawn and heard."),
}
XP_PER_POINT = FieldLabel("per hit point", "The further experience for each of its hit points.")


def field_label(record: type, field: str) -> FieldLabel:
    """A field that is not listed is called by its key."""
    found = _LABELS.get(f"{getattr(record, 'tag', '')}.{field}") or _LABELS.get(field)
    return FieldLabel(*found) if found else FieldLabel(key_of(field).replace("_", " "))
