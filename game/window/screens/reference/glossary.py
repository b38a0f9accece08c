"""What the numbers on the reference's pages mean, for their tooltips."""

import re

from game.board.geometry import SQUARE

_SAVE = "The d20 roll, or more, that saves against this kind of harm. Lower is better."
_MOVE = (
    "Its rate, in the book's inches. In a segment it goes twice that many feet under the revised rules, "
    "and that many under the classic."
)
_MEANINGS = {
    "Hit dice": "Hit dice are the d8s that it rolls for hit points. With more, it hits and saves better.",
    "Hit points": "What it rolls for hit points as a battle begins. At 0 it falls.",
    "Armour class": "How hard it is to hit. Lower is better: each point less adds 1 to the roll that hits.",
    "Move": _MOVE,
    "Greatest move": f"No wearer moves faster. {_MOVE}",
    "Hits armour 0 on": "The d20 roll that hits armour class 0. A higher armour class needs a lower roll.",
    "Intelligence": "On the scale of 3 to 18 for people. Some spells take account of it.",
    "Damage": "Rolled for each hit on a foe that is not large.",
    "Against large": "Rolled for each hit on a large foe.",
    "Speed factor": "How slow it is under the classic rules. Lower is quicker.",
    "Revised speed": "Added to a d6, under the revised rules, for the segment of its blow. Lower is sooner.",
    "Length": "The longer weapon strikes first in a charge, and a very long one reaches past a figure.",
    "Ranges": "Short, medium and long. A shot is at −2 beyond the first, and at −5 beyond the second.",
    "Shots": "How often it can be shot or thrown.",
    "Carried": "How many shots a figure begins with.",
    "Meets": "How many attacks in each round it counts against.",
    "Time": "How long it takes to use. A round has ten segments.",
    "Range": "How far away it can be aimed.",
    "Area": "How much of the mat it covers.",
    "Charges": "How many of the wand's charges each use spends.",
    "Works at": "It works as if cast by a caster of this level, whoever uses it.",
    "Works after": "How long it takes to work, once it has been used.",
    "Cost": "What each use takes from the mind's store of points.",
    "Level": "The figure's level of experience.",
    "Blows a round": "In melee, at this level. 1.5 is three blows in two rounds.",
    "Backstab": "What its damage dice are multiplied by, when it stabs from behind.",
    "Thief's skills": "The chance in 100, before race and dexterity are added. It needs light armour.",
    "Skills as a thief": "Added to the chance in 100, for a figure that has the skill.",
    "Springs on": "The chance that it goes off, each time that a figure that does not avoid it touches it.",
    "Spell slots": "How many spells it can hold of each spell level.",
    "Saves": _SAVE,
    "Hits and saves": _SAVE,  # its other columns have meanings of their own
    "The turning table": "The d20 roll, or more, with which a cleric of this level turns such undead.",
    "What the defender loses": "Defence points lost to this attack. A percentage is its chance to kill.",
    "Experience": "The points for defeating it. Those after the plus are for each of its hit points.",
    "Experience needed": "The points that a character needs to reach this level.",
    "Hit die": "Rolled for hit points at each level.",
    "Last die": "The last level that brings a hit die.",
    "After that": "The hit points that each later level brings.",
    "Last level": "By the book, it can rise no higher.",
    "Starting gold": "Gold pieces for a new character's gear.",
    "Weight": "In pounds.",
    "Price": "A gold piece (gp) is 10 silver (sp), or 100 copper (cp).",
    "Charges when new": "Each use spends some. A scenario can give another number.",
    "Ability scores": "Added to the score that is rolled, and the least and most that the book allows.",
    "Last level in each class": "The book's limit, by the lowest of the class's main scores.",
    "Hardiness": "Added to those saves, from this constitution on.",
    "Abilities": "× is how many times it can be used in a battle.",
    "Arms": "A plus is magic, and adds to the rolls to hit and to damage, or takes from armour class.",
}
_DICE = re.compile(r"\b(\d*)d(\d+)(?: ?([+−-]) ?(\d+))?")
_UNITS = {
    r"\d[ -]ft": f"A square of the mat is {SQUARE} ft across.",
    r"\d (round|segment)": "A round has ten segments.",
    r"(?<!\w)[-+−]\d": "A bonus or a penalty is added to the roll.",
    r"\d times? in|\d%": "The chance is rolled for each time.",
    r"hit point|hit di": "Hit dice measure a creature's strength, and at 0 hit points it falls.",
    r"(strength|intelligence|wisdom|dexterity|constitution|charisma)( of)? \d": "Scores run from 3 to 18.",
    r"\d [gsc]p\b": _MEANINGS["Price"],
    r"\d inch": _MOVE,
    r"\d charge": "Each use spends a charge.",
    r"\blevel": "A level is the user's level of experience, or a spell's own level.",
}


def explain_label(*labels: str) -> str:
    """Return the explanation of the first label that has one."""
    return next((_MEANINGS[label] for label in labels if label in _MEANINGS), "")


def explain_notation(text: str) -> str:
    """Return an explanation of the dice and units in a text."""
    notes = [_explain_dice(found) for found in _DICE.finditer(text)]
    rest = _DICE.sub("0", text)
    notes += [note for pattern, note in _UNITS.items() if re.search(pattern, rest)]
    return " ".join(dict.fromkeys(notes)) if re.search(r"\d", text) else ""


def _explain_dice(found: re.Match[str]) -> str:
    count, sides = int(found[1] or 1), int(found[2])
    plus = int(found[4] or 0) * (1 if found[3] == "+" else -1)
    dice = f"{count} dice" if count > 1 else "a die"
    more = f", {'plus' if plus > 0 else 'less'} {abs(plus)}" * bool(plus)
    return f"{found[0]} is {dice} of {sides} sides{more}: from {count + plus} to {count * sides + plus}."
