"""The menu of rulings on one figure, or on the selection."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from game.battle.battle import Battle
from game.battle.components import Fate, Life, Nerve
from game.battle.figure import Figure
from game.content.catalogue.records import SAVES, Condition, Save
from game.content.phrases import capital, listed, some_listed
from game.match.referee import conditions, dungeon, life, nerve, revealing, rolls, sheets, sides
from game.rules import retreat
from game.text.effects import AMOUNT_NAMES, condition_clauses, describe_condition
from game.text.spells import SAVE_NAMES
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.battle.control.rulings.form_dialog import ChoiceRow, FormDialog, NumberRow
from game.window.screens.battle.control.rulings.menu import RulingMenus, menu_item
from game.window.screens.battle.control.rulings.place_menu import IN_PLAYERS_VIEW, PlaceMenu
from game.window.screens.battle.control.rulings.sheet_editor import SheetEditorScene

_MAX_LIFTS = 2  # any more go in a list of their own
_MORALE_RULINGS: dict[str, Callable[[Battle, Sequence[str]], None]] = {
    "Check": nerve.call_for_check,
    "Steady": nerve.steady,
    "Fall back": partial(nerve.shake, nerve=Nerve.FALLING_BACK),
    "Flee": partial(nerve.shake, nerve=Nerve.FLEEING),
    "Surrender": nerve.surrender,
}
_MORALE_TEXT = (
    "Check rolls the dice by the rules. The others overrule them. Steady also takes back a surrender."
)
_SAVE_TEXT = "The log shows each roll and what it needed. What follows is for you to rule."


class FigureMenu:
    def __init__(self, menus: RulingMenus, names: Sequence[str]) -> None:
        self.menus, self.battle, self.names = menus, menus.battle, list(names)
        self.figures = list(map(self.battle.figure, names))
        self.title = some_listed(names)

    def show(self, selected: Sequence[str] = ()) -> None:
        """A figure that is one of several selected also offers the menu for them all."""
        items = [*self._state_items(), *self._life_items(), *self._side_items(), *self._other_items()]
        if selected[1:] and self.names[0] in selected:
            whole = FigureMenu(self.menus, selected)
            items.insert(0, menu_item("The whole selection…", whole.show, whole.title))
        self.menus.show(f"Rule on {self.title}", items)

    @property
    def _only(self) -> Figure | None:
        return None if self.figures[1:] else self.figures[0]

    def _state_items(self) -> Iterator[ListItem]:
        menus, names = self.menus, self.names
        fighting = [each for each in self.figures if each.fighting]
        if fighting:
            refusal = conditions.NO_CONDITIONS if fighting[0].turn_budget else None
            yield menu_item("Give a condition…", self._choose_condition, "held, blessed…", refusal=refusal)
        own = dict.fromkeys(name for each in self.figures for name in conditions.liftable(self.battle, each))
        lifts = [menus.ruling_item(f"Lift “{x}”", partial(conditions.lift, names=names, name=x)) for x in own]
        if len(lifts) > _MAX_LIFTS:
            lifts = [
                menu_item(
                    "Lift a condition…", partial(menus.show, "Lift a condition", lifts), some_listed(own)
                )
            ]
        yield from lifts
        yield menu_item("Call for a save…", self._ask_for_save)
        if fighting or any(each.status.fate is Fate.SURRENDERED for each in self.figures):
            yield menu_item("Morale…", self._ask_about_morale, "check, steady, fall back, flee, surrender")
        if any(map(conditions.is_asleep, fighting)):
            yield menus.ruling_item("Wake", partial(conditions.wake, names=names))
        if not all(map(conditions.is_asleep, fighting)):
            sleep = partial(conditions.put_to_sleep, names=names)
            yield menus.ruling_item("Put to sleep", sleep, "until it is hurt or you wake it")

    def _life_items(self) -> Iterator[ListItem]:
        if not (figure := self._only):
            return
        item, name = self.menus.ruling_item, figure.name
        refusal = life.NO_DYING if figure.turn_budget else None
        if figure.life is Life.DYING:
            yield item("Stop dying", partial(life.stop_dying, name=name), "it is bound, and stays down")
        else:
            yield item("Start dying", partial(life.start_dying, name=name), "down, and bleeding", refusal)
        if not (refusal or life.is_dead(figure)):
            yield item("Kill", partial(life.kill, name=name))

    def _side_items(self) -> Iterator[ListItem]:
        menus, battle, names = self.menus, self.battle, self.names
        match = menus.playback.history.match
        others = [side for side in battle.sides if any(each.own_side != side for each in self.figures)]
        yield from menus.side_item("Change side to", others, partial(sides.change_side, match, names=names))
        blind = [side for side in battle.sides if revealing.is_hidden_from(battle, side, self.figures)]
        note = "" if battle.fog else IN_PLAYERS_VIEW
        yield from menus.side_item("Reveal to", blind, partial(revealing.reveal_figures, names=names), note)
        for group in dungeon.waiting_groups(battle):
            if not set(names).isdisjoint(group.members):
                yield menus.ruling_item(
                    "Rouse its group", partial(dungeon.rouse, name=group.name), group.name
                )
        side = self.figures[0].side
        if battle.sides[side].retreating:
            yield menus.ruling_item(
                "Call off the retreat", partial(nerve.order_retreat, side=side, on=False), side
            )
        else:
            order, note = partial(nerve.order_retreat, side=side), f"the AI takes {side} off the map"
            yield menus.ruling_item("Order a retreat", order, note, retreat.refusal(battle, side))

    def _other_items(self) -> Iterator[ListItem]:
        if figure := self._only:
            refusal = sheets.refusal(self.battle, figure)
            yield menu_item("Edit its sheet…", self._edit_sheet, refusal=refusal)
            if (place := PlaceMenu(self.menus, figure.at)).items():
                yield menu_item("Its square…", place.show, place.summary())

    def _edit_sheet(self) -> None:
        SheetEditorScene(self.menus, self.names[0]).show()

    # Conditions.

    def _choose_condition(self) -> None:
        items = [
            menu_item(
                capital(name),
                partial(self._ask_for_terms, each),
                listed(condition_clauses(each)),
                describe_condition(each),
            )
            for name, each in conditions.every_condition(self.battle.scenario.catalogue).items()
        ]
        self.menus.show(f"A condition for {self.title}", items)

    def _ask_for_terms(self, condition: Condition) -> None:
        battle, counts = self.battle, condition.counts
        rounds = NumberRow("Rounds", 0, 0, conditions.MAX_ROUNDS, "Until lifted")
        usual, most = conditions.AMOUNTS[counts] if counts else (0, 0)
        amount = NumberRow(capital(AMOUNT_NAMES[counts]) if counts else "", usual, 1, most)
        team = battle.sides[self.figures[0].own_side].team
        foes = ChoiceRow(
            "Fights for", [each.name for each in battle.sides.values() if each.team != team] or [""]
        )

        def give() -> None:
            terms = conditions.ConditionTerms(rounds.value or None, amount.value, foes.options[foes.index])
            self.menus.rule(partial(conditions.give, names=self.names, name=condition.name, terms=terms))

        rows: list[NumberRow | ChoiceRow] = [rounds, *[amount] * bool(counts), *[foes] * condition.charmed]
        title, text = f"{self.title}: {condition.name}", describe_condition(condition)
        FormDialog(self.menus.context, title, text, rows, Button("Give it", give)).show()

    # Saves and morale.

    def _ask_for_save(self) -> None:
        against = ChoiceRow("Against", [capital(SAVE_NAMES.get(each, each)) for each in SAVES])
        bonus = NumberRow("Bonus", 0, -rolls.MAX_BONUS, rolls.MAX_BONUS, "None")

        def roll() -> None:
            save: Save = get_args(Save)[against.index]
            self.menus.rule(partial(rolls.call_for_save, names=self.names, against=save, bonus=bonus.value))

        title = f"A save for {self.title}"
        FormDialog(self.menus.context, title, _SAVE_TEXT, [against, bonus], Button("Roll", roll)).show()

    def _ask_about_morale(self) -> None:
        scopes = self._scopes()
        what, whom = ChoiceRow("Ruling", list(_MORALE_RULINGS)), ChoiceRow("For", list(scopes))

        def rule() -> None:
            ruling, names = _MORALE_RULINGS[what.options[what.index]], scopes[whom.options[whom.index]]
            self.menus.rule(lambda battle: ruling(battle, names))

        FormDialog(self.menus.context, "Morale", _MORALE_TEXT, [what, whom], Button("Rule", rule)).show()

    def _scopes(self) -> dict[str, list[str]]:
        """The figures themselves, the first one's group, and its side."""
        battle, first = self.battle, self.figures[0]
        scopes = {first.name if self._only else "The selection": self.names}
        if group := battle.dungeon.group_of.get(first.name):
            scopes["Its group"] = list(filter(battle.has_figure, group.members))
        return scopes | {f"All of {first.side}": [f.name for f in battle.figures if f.side == first.side]}
