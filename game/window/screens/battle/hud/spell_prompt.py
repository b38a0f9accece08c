"""The prompt's text and answers for a spell that is about to lapse."""

from functools import partial

import pygame

from game.battle.components import SEGMENTS, Lapse, Phase
from game.battle.figure import Figure
from game.battle.orders import Act, Hold, Verb
from game.rules import magic
from game.rules.revised.lapsing_spells import lapsing_spell
from game.rules.segments.timing import pending_act
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control.click_orders import OrderMode
from game.window.screens.battle.control.selection import FigureSelection

_IF_IGNORED = {
    Lapse.GONE: "it goes to the nearest foe that it can, or waits",
    Lapse.OUT_OF_REACH: "it waits until it can be cast",
    Lapse.CHANGED_SIDES: "it is withheld, and kept",
    Lapse.FRIENDS: "it is withheld, and kept",
    Lapse.FUTILE: "it is cast",
}


def lapsing_prompt(selection: FigureSelection, caster: Figure) -> tuple[str, list[Button]]:
    view, give = selection.view, selection.playback.give
    act = pending_act(view, caster)
    if not act or not (lapsing := lapsing_spell(view, caster, act)):  # a referee has changed things since
        return f"{caster.name}'s spell is due. Play on when you are ready.", []
    buttons = []
    if (anyway := lapsing.anyway) and lapsing.lapse is Lapse.GONE:  # a new aim may need a question of its own
        cast = partial(_for, selection, caster, partial(selection.command, lambda _: [anyway]))
        buttons.append(Button(f"Cast at {anyway.targets[0]}", cast, pygame.K_y))
    elif anyway:
        buttons.append(Button("Cast anyway", partial(give, anyway), pygame.K_y))
    text = f"{caster.name}'s {act.using} is due, but {lapsing.why}."
    text += f"\nIf you play on, {_IF_IGNORED[lapsing.lapse]}."
    return text, [*buttons, *aim_or_hold(selection, caster, act)]


def aim_or_hold(selection: FigureSelection, caster: Figure, act: Act) -> list[Button]:
    view, aim_again = selection.view, partial(selection.pick, OrderMode(Verb.CAST, act.using))
    aim = Button("Aim again", partial(_for, selection, caster, aim_again), pygame.K_q)
    tip = "The caster keeps the spell, unless a hit spoils it."
    tip += " You are asked before each segment." * (
        not view.clock.in_surprise and view.clock.segment < SEGMENTS
    )

    def hold() -> None:
        asked_before_segment = view.clock.phase is Phase.PLAN
        selection.playback.give(Hold(caster.name))
        if asked_before_segment and len(view.decisions) == 1:
            selection.playback.play_on()

    aims = magic.spell_of(view, caster, act).aim != "self"
    return [aim] * aims + [Button("Hold", hold, pygame.K_h, tip=tip, id="hold-spell")]


def _for(selection: FigureSelection, caster: Figure, action: Action) -> None:
    selection.select([caster.name])
    action()
