"""The stage shows all the magic there is, and ends up as the battle does."""

import pytest

from game.battle import events as ev
from game.battle.components import Phase
from game.battle.orders import Act, Delegate, Verb
from game.battle.view import View
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.psionics import psionic_modes
from game.content.files.folders import ASSETS
from game.content.files.toml_folders import merged_toml
from game.content.scenario.scenario import parse_scenario
from game.match import library
from game.match.setup import Match
from game.window.stage.director import SIDE_DICE_SECONDS, direct
from game.window.stage.effect_data import effect_data
from game.window.stage.stage import Stage

SPELLS = default_catalogue().spells.entries.values()
CONDITIONS = list(merged_toml(ASSETS / "catalogue")["conditions"])
SIDE_STYLES = {"Party": 0, "Horde": 1}
ROWS = "\n".join(["." * 20] * 12)
MELEE = f'''
format = 1
name = "A great melee"
[map]
rows = """
{ROWS}
"""
[[sides]]
name = "Party"
control = "human"
figures = [
  {{ name = "Ash", unit = "magic-user", level = 9, hp = 60, at = [1, 3], spells = ["web", "mirror image", "haste", "fireball"] }},
  {{ name = "Elm", unit = "magic-user", level = 9, hp = 60, at = [1, 8], spells = ["charm person", "stinking cloud", "slow", "lightning bolt", "shocking grasp"] }},
  {{ name = "Oak", unit = "cleric", level = 7, hp = 60, at = [3, 5], spells = ["silence", "hold person", "prayer", "cure light wounds"] }},
  {{ name = "Yew", unit = "fighter", level = 9, hp = 90, at = [6, 5], weapons = ["silver dagger"] }},
  {{ name = "Fir", unit = "fighter", level = 9, hp = 90, at = [6, 7], weapons = ["long sword +1"] }},
]
[[sides]]
name = "Horde"
figures = [
  {{ unit = "ogre mage", at = [17, 2] }},
  {{ unit = "troll", at = [14, 4] }},
  {{ unit = "wraith", at = [10, 6] }},
  {{ unit = "ghoul", at = [12, 7] }},
  {{ unit = "giant spider", at = [11, 1] }},
  {{ unit = "hill giant", at = [17, 9] }},
  {{ unit = "white dragon", at = [17, 5] }},
  {{ unit = "bugbear", at = [12, 9] }},
  {{ name = "Grub", unit = "orc", hp = 30, at = [13, 11] }},
]
'''  # noqa: E501
# The AI plays the rest, but these make sure of zones and of a change of sides.
OPENING = (
    Act("Ash", Verb.CAST, using="web", to=(10, 2), reckless=True),
    Act("Elm", Verb.CAST, targets=("Grub",), using="charm person"),
    Act("Oak", Verb.CAST, targets=("Yew",), using="silence", reckless=True),
)


def muster(seed=1):
    battle = Match(parse_scenario(MELEE, "test", library.VOCABULARY), seed).start()
    view = View(battle, "Party")
    return battle, view, Stage(view, SIDE_STYLES)


def answer(battle, view):
    if view.decisions and view.clock.declaring:
        for order in OPENING if view.clock.round == 1 else [Delegate(f.name, True) for f in view.own]:
            battle.give(order)
    battle.ready("Party")


def picture_of(stage):
    figures = {
        a.name: (
            a.side,
            a.side_style,
            a.hp,
            a.full,
            a.fate,
            sorted(a.conditions),
            a.images,
            a.flying,
            a.parrying,
        )
        for a in stage.actors.values()
    }
    return figures, {key: (patch.show, patch.squares) for key, patch in stage.zones.items()}


def test_every_spell_and_psionic_mode_has_its_own_animation():
    shows = {spell.show for spell in SPELLS} | {
        *psionic_modes().attacks.entries,
        *psionic_modes().defences.entries,
    }
    assert shows == set(effect_data().shows)
    assert len({effect_data().animation(name) for name in [*shows, "a scenario's own"]}) == len(shows) + 1


def test_spells_that_share_a_show_begin_differently():
    assert len({(effect_data().preludes[spell.kind], spell.show) for spell in SPELLS}) == len(SPELLS)


def test_every_condition_has_its_own_badge():
    names = [*CONDITIONS, "parrying", "a scenario's own"]
    assert len({effect_data().condition_style(name).glyph for name in names}) == len(names)


def test_every_zone_has_its_own_carpet():
    shows = {
        spell.show
        for spell in SPELLS
        if any(
            effect.kind in ("zone", "mist", "wall", "hazard", "light", "hold door")
            for effect in spell.effects
        )
    }
    assert len({effect_data().zone_style(name) for name in [*shows, "a scenario's own"]}) == len(shows) + 1


def test_all_of_it_can_be_drawn(player):
    player.begin(MELEE)
    stage, area = player.playback.stage, tuple((x, y) for x in range(8, 11) for y in range(4, 7))
    rebound = ((8, 4), (9, 4), (10, 4), (10, 4), (9, 4))
    batches = [
        [ev.ConditionChanged("Yew", name, True, False) for name in [*CONDITIONS, "odd"]],
        [ev.ZoneAdded(i, name, area, name) for i, name in enumerate(effect_data().zones)],
        [
            ev.ImagesChanged("Ash", 4),
            ev.FlightChanged("Elm", True),
            ev.ZoneRemoved(0, "web", area, burnt=True),
        ],
        [ev.PowerShown("Yew", power, "claw") for power in ev.Power],
        [ev.PsionicAttack("Ash", "Elm", "ego whip", None, 9)],
        *(
            [ev.SpellCast("Ash", name, name, (9, 5), ("Yew",), area, path=rebound)]
            for name in effect_data().shows
        ),
        [ev.SpellCast("Ash", "odd", "odd", (1, 3), (), ())],
    ]
    for batch in batches:
        direct(stage, lambda event: None, batch)
        while stage.busy:
            stage.update(0.3)
            player.battle.renderer.figure_renderer.draw(player.ui.screen)


def test_the_sides_dice_are_announced_together_and_waited_for_once():
    _, _, stage = muster()
    rolls, heard = [ev.SideInitiativeRolled(side, 3, 3, "Ash") for side in SIDE_STYLES], []
    direct(stage, heard.append, [rolls[0], ev.InitiativeRolled("Ash", 3, 3, 0, None), rolls[1]])
    stage.update(0)
    assert heard == rolls
    stage.update(SIDE_DICE_SECONDS - 0.01)
    assert stage.busy
    stage.update(0.02)
    assert not stage.busy


def test_a_charmed_figure_takes_its_new_sides_base():
    _, _, stage = muster()
    direct(stage, lambda event: None, [ev.ChangedSide("Yew", "Horde", "Horde")])
    stage.skip()
    assert (stage.actors["Yew"].side, stage.actors["Yew"].side_style) == ("Horde", 1)


def test_a_silver_dagger_is_drawn_as_a_dagger():
    _, _, stage = muster()
    assert stage.actors["Yew"].outfit.weapon == "dagger"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_stage_driven_by_events_agrees_with_one_built_from_the_battle(seed):
    battle, view, stage = muster(seed)
    bookmark = 0
    while view.clock.phase is not Phase.OVER and view.clock.round < 8:
        answer(battle, view)
        battle.step()
        batch, bookmark = view.events(bookmark)
        if batch:
            direct(stage, lambda event: None, batch)
            stage.skip()
            assert picture_of(stage) == picture_of(Stage(view, SIDE_STYLES))
    assert {ev.SpellCast, ev.ConditionChanged, ev.ZoneAdded} <= {type(event) for event in view.events()[0]}
