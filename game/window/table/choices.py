"""The order bar's buttons, and the choices under each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import pygame

from game.battle.components import NEVER, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import (
    Act,
    Answer,
    Delegate,
    Fallback,
    FigureOrder,
    Go,
    Hold,
    IfGone,
    Lasting,
    Order,
    Reply,
    Verb,
)
from game.content.records import Spell, Weapon
from game.rules.attack import attacks_left
from game.rules.reach import melee_weapon, missile_weapon
from game.window.table.desk import Desk
from game.window.table.intent import Mode, pending
from game.window.ui.kit import Button

T = TypeVar("T")
_REPLIES = {Reply.ASK: "ask me", Reply.STRIKE: "strike", Reply.FOLLOW: "follow", Reply.DECLINE: "let it go"}
_FALLBACKS = {Fallback.ASK: "ask me", Fallback.NEAREST: "take the nearest", Fallback.HOLD: "hold"}
_BAR = (
    (
        "Move",
        None,
        pygame.K_m,
        "Go to a square or a door, or past the map's edge to leave. Nobody moves in its own segment.",
    ),
    (
        "Attack",
        Verb.STRIKE,
        pygame.K_a,
        "Strike a foe, walking up to it if need be. Shift-click adds a second target.",
    ),
    (
        "Charge",
        Verb.CHARGE,
        pygame.K_c,
        "Run in for +2 to hit, with a worse armour class. Once in ten rounds.",
    ),
    ("Shoot", Verb.SHOOT, pygame.K_s, "Shoot or throw. A miss can stray into anyone near the target."),
    ("Cast", Verb.CAST, pygame.K_q, "Cast a spell. It is lost if the caster is hurt first."),
)


class Choices:
    """Made anew whenever the battle or the selection changes."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.view, self.figures = desk, desk.view, desk.figures
        self.barred: str | None = None
        if not desk.seat.playing:
            self.barred = "The AI is playing every side."
        elif not desk.seat.takes_orders:
            self.barred = "Answer the question first." if desk.seat.waiting else "Pause first, with Space."
        elif not self.figures:
            self.barred = "Click one of your figures first."
        self.bar = self._bar()
        self.menu = self._menu(desk.menu) if desk.menu and not self.barred else []

    def _refusal(self, why: Callable[[Figure], str | None]) -> str | None:
        """A button is dead only if none of the selected can use it."""
        first = self.barred
        for figure in () if first else self.figures:
            if not (reason := why(figure)):
                return None
            first = first or reason
        return first

    def _refuses(self, order: Callable[[Figure], FigureOrder]) -> str | None:
        return self._refusal(lambda figure: self.view.refusal(order(figure)))

    def _bar(self) -> list[Button]:
        desk = self.desk
        buttons = [
            Button(
                label,
                partial(self._press, label, verb),
                key,
                verb.value if verb else "move",
                tip,
                self._refusal(partial(self._cannot, verb)),
                on=desk.menu == label or (desk.mode is not None and desk.mode.verb is verb),
            )
            for label, verb, key, tip in _BAR
        ]
        idle = self._refusal(lambda f: None if pending(self.view, f) else f"{f.name} has no action to hold.")
        for label, key, tip, refusal in (
            ("Hold", pygame.K_h, "Put the action off until later in the round.", idle),
            ("More", pygame.K_o, "Set a spear, rally, leave the field, and standing answers.", self.barred),
        ):
            toggle = partial(desk.pick, None, None if desk.menu == label else label)
            buttons.append(Button(label, toggle, key, label.lower(), tip, refusal, on=desk.menu == label))
        return buttons

    def _cannot(self, verb: Verb | None, figure: Figure) -> str | None:
        view, name = self.view, figure.name
        if verb is None:
            return None if figure.steady else view.refusal(Go(name, to=figure.at))
        if verb in (Verb.STRIKE, Verb.SHOOT):
            return view.refusal(Act(name, verb))
        if verb is Verb.CAST and (len(self.figures) > 1 or not view.counsel(figure).spells):
            return "Select one caster." if self.figures[1:] else f"{name} has no spells ready."
        refusals = (
            view.refusal(Act(name, verb, (foe.name,)))
            for foe in sorted(view.foes(figure), key=figure.gap_to)[:8]
        )
        if verb is Verb.CAST:
            return view.refusal(Hold(name))
        first = next(refusals, None)
        return first if first and all(refusals) else None

    def _weapons(self, verb: Verb) -> list[Weapon]:
        figure = self.figures[0]
        stocked = [
            each
            for each in figure.profile.weapons
            if figure.gear.ammo.get(each.title, 1) and each.name != "fist"
        ]
        return [each for each in stocked if (each.ranges if verb is Verb.SHOOT else each.melee)]

    def _press(self, label: str, verb: Verb | None) -> None:
        desk = self.desk
        if desk.menu == label or (desk.mode and desk.mode.verb is verb):
            desk.cancel()
        elif verb is Verb.CAST:
            desk.pick(None, label)
        else:
            desk.pick(
                Mode(verb), label if verb and not self.figures[1:] and self._weapons(verb)[1:] else None
            )

    def _menu(self, label: str) -> list[Button]:
        figure = self.figures[0]
        if label == "Cast":
            spells = self.view.counsel(figure).spells
            counts = Counter(spell.name for spell in spells)
            buttons = [
                self._spell(spell, counts[spell.name]) for spell in {s.name: s for s in spells}.values()
            ]
        elif label == "Hold":
            buttons = self._holds()
        elif label == "More":
            buttons = self._more()
        else:
            verb = next(verb for name, verb, _, _ in _BAR if name == label and verb)
            buttons = [self._weapon(figure, verb, weapon) for weapon in self._weapons(verb)]
        return [replace(button, key=pygame.K_1 + i) if i < 9 else button for i, button in enumerate(buttons)]

    def _weapon(self, figure: Figure, verb: Verb, weapon: Weapon) -> Button:
        desk = self.desk
        usual = missile_weapon(figure) if verb is Verb.SHOOT else melee_weapon(figure)
        chosen = (desk.mode and desk.mode.using) or (usual and usual.title)
        left = f", {figure.gear.ammo[weapon.title]} left" if verb is Verb.SHOOT else ""
        label = f"{weapon.title}: {weapon.damage}, speed {self.view.rules.speed(figure, weapon)}{left}"
        return Button(
            label, partial(desk.pick, Mode(verb, weapon.title)), icon=verb.value, on=weapon.title == chosen
        )

    def _spell(self, spell: Spell, count: int) -> Button:
        label = f"{spell.name}{f' ×{count}' if count > 1 else ''}: casting time {spell.time}"
        if spell.aim == "self":
            action = partial(
                self.desk.command, lambda figure: [Act(figure.name, Verb.CAST, using=spell.name)]
            )
            return Button(label, action, icon="cast", tip=spell.about)
        return Button(
            label, partial(self.desk.pick, Mode(Verb.CAST, spell.name)), icon="cast", tip=spell.about
        )

    def _order(self, label: str, icon: str, tip: str, order: Callable[[Figure], FigureOrder]) -> Button:
        action = partial(self.desk.command, lambda figure: [order(figure)])
        return Button(label, action, icon=icon, tip=tip, refusal=self._refuses(order))

    def _holds(self) -> list[Button]:
        view, figure = self.view, self.figures[0]
        now, timing = max(1, view.clock.segment), view.plan(figure).now

        def until(segment: int | None, each: Figure) -> Hold:
            return Hold(each.name, segment)

        if timing.held > now:
            first = self._order("Stop holding", "play", "", partial(until, now))
        else:
            first = self._order(
                "Until I say",
                "hold",
                "From its score on, the game asks before each segment.",
                partial(until, None),
            )
        earliest = now if timing.score == NEVER else max(now, timing.score)
        later = range(max(earliest + 1, 3), SEGMENTS + 1)
        return [first, *(self._order(f"Until segment {n}", "hold", "", partial(until, n)) for n in later)]

    def _more(self) -> list[Button]:
        desk, counsel = self.desk, self.view.counsel(self.figures[0])
        reply, fallback = _after(counsel.always, list(Reply)), _after(counsel.if_gone, list(Fallback))

        def standing(order: Callable[[Figure], Order]) -> None:
            desk.give(lambda figure: [order(figure)])
            desk.pick(None, "More")  # so that it can be pressed round to the answer that is wanted

        buttons = [
            self._order(
                "Guard",
                "strike",
                "Strike the first foe to come in reach.",
                lambda f: Act(f.name, Verb.STRIKE),
            ),
            self._order(
                "Set against a charge",
                "set",
                "A set spear does double damage.",
                lambda f: Act(f.name, Verb.SET),
            ),
            self._order(
                "Rally", "rally", "A leader gives the shaken a new check.", lambda f: Act(f.name, Verb.RALLY)
            ),
            self._order(
                "Leave the field", "move", "By the nearest edge of the map.", lambda f: Go(f.name, leave=True)
            ),
            self._spread(),
            Button(
                f"When a foe breaks away: {_REPLIES[counsel.always]}",
                partial(standing, lambda f: Answer(f.name, reply, Lasting.ALWAYS)),
                icon="more",
                tip="A standing answer. Press it again for the next.",
            ),
            Button(
                f"When the target is gone: {_FALLBACKS[counsel.if_gone]}",
                partial(standing, lambda f: IfGone(f.name, fallback)),
                icon="more",
                tip="A standing answer. Press it again for the next.",
            ),
        ]
        if (act := pending(self.view, self.figures[0])) and act.verb is Verb.CAST:
            seizes = counsel.this_round is Reply.STRIKE
            seize = partial(
                standing, lambda f: Answer(f.name, Reply.DECLINE if seizes else Reply.STRIKE, Lasting.ROUND)
            )
            buttons.append(
                Button("Give up the spell to strike a fleeing foe", seize, icon="strike", on=seizes)
            )
        return buttons

    def _spread(self) -> Button:
        view, figure = self.view, self.figures[0]
        act, label = pending(view, figure), "Spread the blows"
        blows = (
            attacks_left(view, figure, figure.profile.weapon(act.using), False)
            if act and act.using and act.verb is Verb.STRIKE
            else 0
        )
        refusal = None if blows > 1 else "This is for a fighter who is to strike several blows."
        refusal = refusal or ("Spread them once the score is known." if view.clock.declaring else None)
        if not act or refusal:
            return Button(label, self.desk.cancel, icon="strike", refusal=refusal)
        first = max(view.plan(figure).now.score, view.clock.segment)
        segments = () if act.spread else tuple(min(SEGMENTS, first + i) for i in range(blows))
        tip = "One blow a segment, so that each can have a new target. Hold puts the rest off further."
        action = partial(
            self.desk.command, lambda each: [replace(act, spread=segments)] if each is figure else []
        )
        return Button(label, action, icon="strike", tip=tip, on=bool(act.spread))

    def tabs(self) -> list[Button]:
        """The two small buttons on the figure's card."""
        desk = self.desk
        handed = bool(self.figures) and all(self.view.counsel(each).delegated for each in self.figures)
        hand_over = partial(desk.give, lambda figure: [Delegate(figure.name, not handed)])
        unselected = None if self.figures and desk.seat.playing else self.barred
        return [
            Button(
                "Take back",
                desk.take_back,
                pygame.K_z,
                "undo",
                "Cancel the selected figures' orders.",
                self.barred,
            ),
            Button(
                "AI plays",
                hand_over,
                pygame.K_i,
                "dice",
                "Hand the selected figures to the AI, or take them back.",
                unselected,
                handed,
            ),
        ]


def _after(current: T, choices: list[T]) -> T:
    return choices[(choices.index(current) + 1) % len(choices)]
