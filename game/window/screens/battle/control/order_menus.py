"""The menus that open above the order bar's buttons."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from game.ai.tactics import goal_tasks
from game.battle import orders
from game.battle.components import NEVER, SEGMENTS, Psionics
from game.battle.figure import Figure
from game.battle.orders import Act, Answer, Fallback, FigureOrder, Go, Hold, Order, Reply, ReplyDuration, Verb
from game.battle.view import View
from game.content.catalogue.psionics import DefenceMode, psionic_modes
from game.content.catalogue.records import Spell, Weapon
from game.content.phrases import capital
from game.content.scenario.goals import ScenarioGoal, edge_block
from game.rules.attack_rate import attacks_left
from game.rules.carrying import fallen_friends
from game.rules.dying import lingering
from game.rules.monster_powers.gazes import gazes_at
from game.rules.psionics import defence_of
from game.rules.reach import melee_weapon, missile_weapon
from game.rules.segments.timing import pending_act
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.window.gui.widgets import Button
from game.window.screens.battle.control import dungeon_orders
from game.window.screens.battle.control.click_orders import OrderMode, simple_action_intent
from game.window.screens.battle.control.selection import FigureSelection, OrderButton
from game.window.screens.battle.control.simple_action_orders import simple_action_for

T = TypeVar("T")
PARRY_TIP = "No attack. Its strength bonus to hit is taken off its foes' blows instead."
_NONE_SELECTED = "Click one of your figures first."
_STANDING_TIP = "A standing answer. Press it again for the next."
_CASTING_TIP = "\nThe casting time is in segments. A hit on the caster in that time spoils the spell."
_ITEMS = "Items"
_SHARED_CHARGES = 102  # the place in the Cast menu of an item with several spells
_MAX_FALLEN = 3  # of the nearest, each with a button
_HOLD_TIP = "Wait, and act in that segment of this round."
_REPLIES = {Reply.ASK: "ask me", Reply.STRIKE: "strike", Reply.FOLLOW: "follow", Reply.DECLINE: "let go"}
_FALLBACKS = {Fallback.ASK: "ask me", Fallback.NEAREST: "take the nearest", Fallback.HOLD: "hold"}


class CastChoice(NamedTuple):
    group: str  # its heading in the Cast menu
    button: Button
    spell: Spell | None = None


def _next_option(current: T, options: list[T]) -> T:
    return options[(options.index(current) + 1) % len(options) if current in options else 0]


class OrderMenus:
    def __init__(self, selection: FigureSelection) -> None:
        self.selection, self.view, self.figures = selection, selection.view, selection.figures
        self.blocked = selection.playback.order_refusal or (None if self.figures else _NONE_SELECTED)

    def refusal(self, why: Callable[[Figure], str | None]) -> str | None:
        """A button is disabled only if none of the selected figures can use it."""
        first = self.blocked
        for figure in () if first else self.figures:
            if not (reason := why(figure)):
                return None
            first = first or reason
        return first

    def order(
        self, label: str, icon: str, tip: str, order: Callable[[Figure], FigureOrder], key: int | None = None
    ) -> Button:
        """A button that gives an order at once, with nothing to aim."""
        action = partial(self.selection.command, lambda figure: [order(figure)])
        refusal = self.refusal(lambda figure: self.view.refusal(order(figure)))
        return Button(label, action, key, icon, tip, refusal)

    def escapes(self) -> list[Button]:
        """A button for each edge that the selected figures' team has a goal to leave by."""
        view, teams = self.view, {figure.identity.team for figure in self.figures}
        goals = (each.goal for each in view.objectives if each.team in teams)
        exits = {goal.edge: partial(_escape, view, goal) for goal in goals if goal.edge}
        tip = "Make for that edge, and leave the battle for good."
        return [self.order(f"Escape by the {edge} edge", "move", tip, go) for edge, go in exits.items()]

    def _setting(
        self, label: str, menu: OrderButton, order: Callable[[Figure], Order], tip: str = _STANDING_TIP
    ) -> Button:
        """A button that sets something and leaves its menu open."""

        def action() -> None:
            self.selection.give(lambda figure: [order(figure)])
            self.selection.pick(None, menu)

        return Button(label, action, icon="more", tip=tip)

    def weapons(self, verb: Verb) -> list[Button]:
        figure = self.figures[0]
        stocked = [w for w in figure.profile.weapons if figure.gear.ammo.get(w.title, 1) and w.name != "fist"]
        usable = [w for w in stocked if (w.ranges if verb is Verb.SHOOT else w.melee)]
        return [self._weapon(figure, verb, weapon) for weapon in usable]

    def flasks(self) -> list[Button]:
        """These are in the menu of missiles, as well as in that of spells."""
        flasks = [each for each in self.view.spells(self.figures[0]) if each.kind == "flask"]
        return [self.spell(each, flasks.count(each)) for each in {f.name: f for f in flasks}.values()]

    def _weapon(self, figure: Figure, verb: Verb, weapon: Weapon) -> Button:
        selection, speed = self.selection, self.view.rules.speed(figure, weapon)
        usual = missile_weapon(figure) if verb is Verb.SHOOT else melee_weapon(figure)
        chosen = (selection.mode and selection.mode.using) or (usual and usual.title)
        label = f"{weapon.title}: {weapon.damage}" + ("" if speed is None else f", speed {speed}")
        label += f", {figure.gear.ammo[weapon.title]} left" if verb is Verb.SHOOT else ""
        tip = f"{weapon.about} {weapon.damage} is the dice that it rolls for damage.".lstrip()
        tip += "" if speed is None else f" Speed: {self.view.rules.speed_tip}"
        pick = partial(selection.pick, OrderMode(verb, weapon.title))
        return Button(label, pick, icon=verb.value, tip=tip, on=weapon.title == chosen, id=weapon.title)

    def powers(self) -> list[Button]:
        return [each.button for each in self.cast_choices]

    @cached_property
    def cast_choices(self) -> list[CastChoice]:
        figure = self.figures[0]
        spells, choices = self.view.spells(figure), []
        counts = Counter(spell.name for spell in spells)
        for spell in sorted({s.name: s for s in spells}.values(), key=partial(_cast_group, figure)):
            (place, group), count = _cast_group(figure, spell), counts[spell.name]
            shared = place == _SHARED_CHARGES
            name = spell.name if group == _ITEMS else spell.plain_name
            button = replace(self.spell(spell, count), label=name + f" ×{count}" * (count > 1 and not shared))
            charges = max(counts[each.name] for each in spells if each.item == spell.item) if shared else 0
            choices.append(CastChoice(group + f" ×{charges}" * (charges > 1), button, spell))
        return choices + [CastChoice("Psionics", each) for each in self._psionics(figure)]

    def _psionics(self, figure: Figure) -> list[Button]:
        if not (psionics := self.view.get(figure, Psionics)):
            return []
        buttons = []
        for mode in psionic_modes().attacks.entries.values():
            label, points = f"{mode.name}: {mode.cost} points, to {mode.range} ft", psionics.attack
            refusal = f"{figure.name} has only {points} attack points." if points < mode.cost else None
            pick = partial(self.selection.pick, OrderMode(Verb.PSIONIC, mode.name))
            tip = f"It spends {mode.cost} of this mind's {points} attack points."
            buttons.append(Button(label, pick, icon="psionic", tip=tip, refusal=refusal))
        return buttons + [self._defence(figure, mode) for mode in psionic_modes().defences.entries.values()]

    def spell(self, spell: Spell, count: int) -> Button:
        label = spell.name + f" ({count} uses)" * (count > 1)
        label += f": casting time {spell.time}" * (spell.kind == "spell")
        tip = spell.about + _CASTING_TIP * (spell.kind == "spell")
        if spell.aim == "self" and not spell.area:
            cast = self.order(label, "cast", tip, lambda f: Act(f.name, Verb.CAST, using=spell.name))
            return replace(cast, id=spell.name)
        pick = partial(self.selection.pick, OrderMode(Verb.CAST, spell.name))
        return Button(label, pick, icon="cast", tip=tip, id=spell.name)

    def _defence(self, figure: Figure, mode: DefenceMode) -> Button:
        attacks = psionic_modes().attacks.entries.values()
        losses = ", ".join(f"{each.against(mode)}{'%' * each.kills} to {each.name}" for each in attacks)
        order = orders.PsionicDefence(figure.name, mode.name)
        label, on = f"Defend: {mode.name} ({mode.cost} a hit)", defence_of(self.view, figure) == mode
        button = self._setting(label, OrderButton.CAST, lambda _: order, f"It loses {losses}.")
        return replace(button, icon="parry", refusal=self.view.refusal(order), on=on)

    def holds(self) -> list[Button]:
        now, timing = max(1, self.view.clock.segment), self.view.plan(self.figures[0]).now

        def until(segment: int | None, each: Figure) -> Hold:
            return Hold(each.name, segment)

        if timing.held > now:
            first = self.order("Stop holding", "play", "", partial(until, now))
        else:
            tip = "From its score on, the game asks before each segment."
            first = self.order("Until I say", "hold", tip, partial(until, None))
            if self.selection.playback.secret_orders:
                first = replace(first, refusal="You will not be in the seat to say. Name a segment.")
        earliest = now if timing.score == NEVER else max(now, timing.score)
        later = ((f"Until segment {n}", partial(until, n)) for n in range(max(earliest + 1, 3), SEGMENTS + 1))
        return [first, *(self.order(label, "hold", _HOLD_TIP, hold) for label, hold in later)]

    def more(self) -> list[Button]:
        rules = self.view.rules
        simple = (
            *([] if self.view.manoeuvres else [("Guard", Verb.STRIKE, "Strike whichever foe is in reach.")]),
            ("Set against a charge", Verb.SET, "A set spear does double damage."),
            ("Rally", Verb.RALLY, "A leader gives the shaken a new check."),
            *([] if rules.binding_orders else [("Parry", Verb.PARRY, PARRY_TIP)]),
        )
        buttons = [self.order(label, verb.value, tip, partial(_act, verb)) for label, verb, tip in simple]
        tip = "By the nearest edge."
        buttons.append(self.order("Leave the field", "move", tip, lambda f: Go(f.name, leave=True)))
        buttons += self.escapes() + self._tending() + self._eyes()
        if rules.backing_is_safe:
            tip = "At half rate, which gives no free blow. A foe may follow and strike as usual."
            pick = partial(self.selection.pick, OrderMode(None, backing=True))
            buttons.append(Button("Back away", pick, icon="undo", tip=tip))
        buttons += [] if rules.binding_orders else [self._spread(), *self._answers()]
        return buttons + self.dungeon_work()

    def dungeon_work(self) -> list[Button]:
        return [self.simple_action(act) for act in dungeon_orders.known_work(self.view, self.figures[0])]

    def simple_action(self, act: Act, label: str = "") -> Button:
        """A button that gives a simple action to its figure, with the walk to it."""
        simple_action, view = SIMPLE_ACTIONS[act.verb], self.view

        def orders(figure: Figure) -> list[FigureOrder]:
            return simple_action_intent(view, act).orders if figure.name == act.who else []

        action, refusal = partial(self.selection.command, orders), self.blocked or view.refusal(act)
        return Button(
            label or capital(simple_action.words(act)),
            action,
            None,
            act.verb.value,
            simple_action.about,
            refusal,
        )

    def _tending(self) -> list[Button]:
        figure = self.figures[0]
        acts = filter(
            None,
            (simple_action_for(figure, each) for each in sorted(lingering(self.view), key=figure.gap_to)),
        )
        tending = (act for act in acts if act.verb is not Verb.CARRY)
        return [self.simple_action(act) for act in (*islice(tending, _MAX_FALLEN), *self._carrying(figure))]

    def _carrying(self, figure: Figure) -> list[Act]:
        """The living come before the dead, and then the nearest."""
        if figure.carrying:
            return [Act(figure.name, Verb.PUT_DOWN, (figure.carrying,))]
        lying = (each for each in fallen_friends(self.view, figure) if not each.carrier)
        bodies = sorted(lying, key=lambda each: (not each.lingers, figure.gap_to(each)))
        return [Act(figure.name, Verb.CARRY, (each.name,)) for each in bodies[:_MAX_FALLEN]]

    def _eyes(self) -> list[Button]:
        """Only when there is a gaze to fear."""
        if not any(gazes_at(self.view, each) for each in self.figures):
            return []
        looks = self.view.standing_orders(self.figures[0]).meets_gazes
        label = f"Against a gaze: {'look' if looks else 'avert eyes'}"
        tip = "Averted eyes are safe, at −4 to hit that foe. One who looks must save each round."
        return [self._setting(label, OrderButton.MORE, lambda f: orders.MeetGazes(f.name, not looks), tip)]

    def _answers(self) -> list[Button]:
        figure = self.figures[0]
        standing, act = self.view.standing_orders(figure), pending_act(self.view, figure)
        match = self.selection.playback.history.match
        absent = match.hotseat and match.fog  # the round is played behind the curtain, so nobody can be asked
        reply = _next_option(standing.always, [each for each in Reply if not absent or each is not Reply.ASK])
        fallbacks = [each for each in Fallback if not absent or each is not Fallback.ASK]
        fallback = _next_option(standing.if_gone, fallbacks)
        away = f"When a foe breaks away: {_REPLIES[standing.always]}"
        gone = f"When the target is gone: {_FALLBACKS[standing.if_gone]}"
        buttons = [
            self._setting(away, OrderButton.MORE, lambda f: Answer(f.name, reply, ReplyDuration.ALWAYS)),
            self._setting(gone, OrderButton.MORE, lambda f: orders.SetFallback(f.name, fallback)),
        ]
        if act and act.verb is Verb.CAST:
            strikes = standing.this_round is Reply.STRIKE
            answer = Answer(figure.name, Reply.DECLINE if strikes else Reply.STRIKE, ReplyDuration.ROUND)
            label = "Give up the spell to strike a fleeing foe"
            button = self._setting(label, OrderButton.MORE, lambda _: answer, "For this round.")
            buttons.append(replace(button, on=strikes))
        return buttons

    def _spread(self) -> Button:
        view, figure, label = self.view, self.figures[0], "Spread the blows"
        act = pending_act(view, figure)
        weapon = figure.profile.weapon(act.using) if act and act.using and act.verb is Verb.STRIKE else None
        blows = attacks_left(view, figure, weapon, False) if weapon else 0
        refusal = None if blows > 1 else "This is for a fighter who is to strike several blows."
        refusal = refusal or ("Spread them once the score is known." if view.clock.declaring else None)
        if not act or refusal:
            return Button(label, self.selection.cancel, icon="strike", refusal=refusal)
        first = max(view.plan(figure).now.score, view.clock.segment)
        segments = tuple(min(SEGMENTS, first + i) for i in range(blows))
        spread = replace(act, spread=() if act.spread else segments)
        tip = "One blow a segment, so that each can have a new target. Hold puts the rest off further."
        action = partial(self.selection.command, lambda each: [spread] if each is figure else [])
        return Button(label, action, icon="strike", tip=tip, on=bool(act.spread))


def _cast_group(figure: Figure, spell: Spell) -> tuple[int, str]:
    """Its place in the Cast menu, and its heading. An item with several spells has a heading of its own."""
    if spell.used_as == "scroll":
        return 101, "Scrolls"
    if spell.item:
        return (
            (_SHARED_CHARGES, capital(spell.item))
            if spell.copy_of and spell.name != spell.item
            else (103, _ITEMS)
        )
    if spell.kind != "spell" or not spell.level:
        return 100, "Abilities"
    own = {name for each in figure.profile.classes for name in each.character_class.spell_lists}
    level = min((level for name, level in spell.lists.items() if name in own), default=spell.level)
    return level, f"Level {level}"


def _escape(view: View, goal: ScenarioGoal, figure: Figure) -> Go:
    """Where no route is known, a move to the edge is returned, so that the rules say why it is refused."""
    route = goal_tasks.escape_move(view, figure, goal)
    return route or Go(figure.name, edge_block(goal.edge, view.board.layout)[0], leave=True)


def _act(verb: Verb, figure: Figure) -> Act:
    return Act(figure.name, verb)
