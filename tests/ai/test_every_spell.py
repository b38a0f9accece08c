"""The AI casts each spell that works on figures when it helps, and keeps it when it would not."""

import pytest

from game.battle.components import Spellbook
from game.content.catalogue.catalogue import default_catalogue
from game.match import referee
from game.match.setup import Match
from game.rules import dying, magic, mutations
from tests.ai.arena import casts, figure, logged, scenario
from tests.support import IN_SEGMENTS
from tests.sweeps import sweep

CATALOGUE = default_catalogue()
ON_FIGURES = {"condition", "damage", "shadow damage", "slay", "heal", "heal all", "harm", "cure",
    "second save",
              "raise", "unpetrify"}  # fmt: skip
SPELLS = [
    name
    for name, spell in CATALOGUE.spells.entries.items()
    if spell.kind == "spell"
    and spell.time <= 10
    and not spell.from_fire
    and {each.kind for each in spell.effects} <= ON_FIGURES
] + ["protection from evil, 10-ft radius", "cure disease"]
# The foe against whom a spell helps, where that is not a plain fighter.
FOES = {
    "protection from good": "paladin", "resist cold": "winter wolf", "fire shield": "white dragon",
    "resist fire": "magic-user", "protection from fire": "magic-user",
    "protection from lightning": "magic-user",
    "minor globe of invulnerability": "magic-user", "feeblemind": "magic-user", "slow poison": "giant spider",
    "dispel evil": "imp", "hold animal": "wolf", "gaze reflection": "basilisk", "sleep": "orc",
    "protection from evil": "orc", "protection from evil, 10-ft radius": "orc", "scare": "orc",
    "death spell": "orc",
    "colour spray": "orc", "charm monster": "orc",
}  # fmt: skip
# What must have befallen its friend.
AILMENTS = {
    "cure blindness": "blinded", "cure disease": "rotting", "remove curse": "cursed", "remove fear": "scared",
    "neutralise poison": "retching", "stone to flesh": "petrified",
}  # fmt: skip
NEEDS_A_REASON = [
    *AILMENTS, "raise dead", "heal", "cure critical wounds", "resist cold", "resist fire",
    "protection from fire",
    "protection from lightning", "slow poison", "feeblemind", "dispel evil", "hold animal", "gaze reflection",
    "detect invisibility", "true sight", "protection from normal missiles", "minor globe of invulnerability",
    "shillelagh", "sanctuary",
]  # fmt: skip
SETTINGS = [(rules, level) for rules in IN_SEGMENTS for level in ("instinct", "veteran")]


def is_cast(name, rules, level, fitting=True):
    spell = CATALOGUE.spells[name]
    spell = spell.versions["druid"] if spell.time > 10 else spell
    steps = min(6, spell.reach(12) // 5) if spell.aim in ("foes", "area") and magic.is_harmful(spell) else 5
    steps = 20 if spell.time == 10 and spell.aim != "foes" else steps
    own, friend = {"weapons": [], "move": 0}, {"hp": 60, "move": 0}
    foe = {"hp": 80, "move": 0, "weapons": [], "spells": []}
    if fitting:
        own |= {"shillelagh": {"weapons": ["club"]}, "sanctuary": {"hp": "40/90"}}.get(name, {})
        friend |= {"hp": "9/60"} if "heal" in spell.effects[0].kind else {}
        foe |= {"weapons": ["short bow"], "ammo": 0} if "missiles" in name or name == "shield" else {}
        foe |= {"under": ["invisibility"]} if name in ("detect invisibility", "true sight") else {}
        foe |= {"spells": ["shield"]} if FOES.get(name) == "magic-user" else {}
    kind = FOES.get(name, "fighter") if fitting else "fighter"
    foe |= {"level": 7} if kind in ("fighter", "magic-user") else {}
    a = [
        figure("Caster", "cleric", [2, 5], **{"level": 12, "hp": 90} | own),
        figure("Friend", "fighter", [1, 5], **friend),
    ]
    b = [figure("Foe", kind, [3 + steps, 5], **foe), figure("Far", "zombie", [23, 0], move=1, hp=200)]
    battle = Match(scenario(a, b, rules=rules), 1, {"A": level, "B": "human"}).start()
    battle.add(battle.figure("Caster"), Spellbook([spell]))
    battle.advance()
    if fitting and name in AILMENTS:
        mutations.add_condition(battle, battle.figure("Friend"), CATALOGUE.conditions[AILMENTS[name]], 99)
    if fitting and name == "raise dead":
        referee.set_hit_points(battle, "Friend", 0)
        dying.die(battle, battle.figure("Friend"), "wounds")
    while battle.clock.round < 4 and not (battle.over or casts(battle, "Caster")):
        battle.ready("B")
        battle.step()
    return bool(casts(battle, "Caster") or logged(battle, "spoiled", "Caster"))


def settings_for(name):
    """The quick run tries one for each spell, in rotation."""
    return sweep([SETTINGS[SPELLS.index(name) % len(SETTINGS)]], SETTINGS)


@pytest.mark.parametrize("name", SPELLS)
def test_it_is_cast_when_it_helps(name):
    assert [each for each in settings_for(name) if not is_cast(name, *each)] == []


@pytest.mark.parametrize("name", NEEDS_A_REASON)
def test_it_is_kept_when_it_would_do_nothing(name):
    assert [each for each in settings_for(name) if is_cast(name, *each, fitting=False)] == []
