"""The help overlay: the rules in brief, and the keys as they are bound."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import GOLD, SKY
from game.window.gui.context import Context
from game.window.gui.lists import SearchList
from game.window.gui.overlay import UtilityOverlay
from game.window.gui.widgets import Button
from game.window.keys import mac
from game.window.keys.commands import BATTLE, COMMANDS, EVERYWHERE
from game.window.keys.keymap import key_name

_SEGMENT_RULES = {
    "Declare": "Click one of your figures, then a foe or the ground. Point first to see the odds. Orders "
    "stand from round to round.",
    "Roll": "Everyone rolls a d6 and adds its weapon's speed or its spell's casting time. The sum is the "
    "segment in which it acts.",
    "Plan": "The track shows your segments, and a “?” for each of theirs. Move, hold or change an action "
    "around them.",
    "Play": "Ten segments run. Any blow reaches two squares. A caster who is hit first loses the spell. "
    "Leaving a foe's reach gives it a blow at +4. A shot into a melee can stray.",
    "Morale": "A side that has lost its leader, or over half its number, may waver, run or surrender.",
    "Classic": "Under these rules each side rolls one die and acts in the segment of the other's. Orders "
    "bind, and only a charge both closes and strikes.",
}
_TURN_RULES = {
    "Turns": "The sides take turns to play one figure each, until every figure has played.",
    "Attacks": "The diamonds under a figure. Each buys one blow at a foe in base contact, rolled on 2d6, or "
    "a move of 4 inches. A square is an inch.",
    "Prepare": "Give up an attack, and the next is a charge of up to 12 inches, or a shot at any foe in "
    "sight. Clicking a distant foe does both.",
    "Defences": "The shields under a figure. Each is a 2d6 roll to cancel one hit. They come back when it "
    "plays, so gang up to use them up.",
    "Damage": "Every 6 is rolled again and added, and resistance comes off. At no power left, it is out.",
    "Builds": "A figure's damage, resistance and skill are each low, medium or high.",
}
_DUNGEON_RULES = {
    "Explore": "While no foe is near there are no rounds. One click gives the party a task, and it goes in "
    "its marching order. It stops when it sees or finds something.",
    "Doors": "A click tries a door, and picks its lock or forces it as need be. Forcing is heard 60 ft away. "
    "What you hear by listening cannot surprise you.",
    "Search": "One press searches the room for traps and secret doors. A search can miss, and can be made "
    "again. Spells and torches run down meanwhile.",
    "Loot": "Click a chest or a beaten foe. Only gold that is carried out counts toward a goal.",
    "Scouts": "Select only a thief, with no light, to send it ahead. It may go unseen.",
    "Fights": "Click a locked door, a chest or a known trap to have one figure work on it.",
}
_CAMPAIGN_RULES = {
    "Company": "Wounds, spent spells and arrows, loot, experience and death all carry over. The campaign is "
    "lost when nobody with a class is left alive.",
    "Camp": "Equip, hire, train and heal, and then choose a job and who goes. Rest takes days, days cost "
    "wages, and jobs expire.",
    "Retreat": "A lost battle need not end the story. Retreat is in a battle's menu: those who get away "
    "live, and the dying must be carried.",
    "The fallen": "Bind the dying, or win the field in time. A temple can raise the dead whose bodies came "
    "home, if you can pay soon enough.",
    "Saving": "The company saves itself after every change, in battle too. “Continue”, on the main menu, "
    "goes on from where you stopped.",
    "Iron": "An iron company cannot give a battle up and go back to camp, or keep a copy of its save.",
}
_TABLE_RULES = {
    "Referee": "Choose “Referee mode” under “Hotseat and referee”. You see everything, and order "
    "every side that is not the AI's.",
    "Dice": "“Real dice”, in any battle's menu, marks who rolls their own. Type each face when it is asked "
    "for, or press Enter to have it rolled.",
    "Rulings": "At any pause, choose a tool and click a figure, a portrait, a door or the floor. Conditions, "
    "saves, morale, sides and sheets are under “Rule on”.",
    "Players": "“Players' window” shows the party's own view on a second screen. With one screen, turn it.",
    "The end": "“Play on”, on the result, goes on after the last foe has fallen.",
}
# A command's name in braces is replaced by its key.
_VIEW_CONTROLS = (
    ("{danger}", "every foe's threat"),
    ("{sheet}, {tokens}", "a figure's sheet; flat tokens"),
    ("Right-click", "cancel"),
    ("Right-drag, two fingers", "pan"),
    ("Wheel, {whole-map}", "zoom; whole map"),
    ("{speed}, {log}, {reference}", "speed; taller log; reference"),
)
_CONTROLS = (
    ("Click, drag a box", "select; Shift adds"),
    ("{next-figure}, {everyone}", "next figure; everyone"),
    ("{move} {attack} {charge} {shoot} {cast}", "move, attack, charge, shoot, cast"),
    ("Shift-click a foe", "add a target"),
    ("{hold} or {parry}, {more}", "hold or parry; more orders"),
    ("{manoeuvre}", "guard, protect, shove, trip"),
    ("{items}", "items: use, drop, give, pick up"),
    ("Click the dying, the bound", "bind wounds; carry"),
    ("{take-back}, {ai}, {hint}", "take back; hand to the AI; hint"),
    ("{end}, {retreat}", "finish a won fight; retreat"),
    ("{play}", "roll, play on or pause"),
    ("{one-segment}", "play one segment"),
    ("Click a segment", "pause before it"),
    *_VIEW_CONTROLS,
)
_TURN_CONTROLS = (
    ("Click, {next-figure}", "choose who plays"),
    ("Click a foe", "strike, charge or shoot"),
    ("Click the ground", "move"),
    ("{move} {attack} {charge} {shoot}", "move, strike, charge, shoot"),
    ("{parry}", "prepare"),
    ("{enter}", "end the figure's turn"),
    ("{ai}, {hint}", "hand it to the AI; hint"),
    ("{play}", "pause"),
    *_VIEW_CONTROLS,
)
_DUNGEON_CONTROLS = (
    ("Click the floor", "walk there"),
    ("Click a door, a chest", "open it"),
    ("Click a known trap", "disarm it"),
    ("{play}, Esc", "stop"),
    ("{shoot}, Shift-click", "search here; search there"),
    ("{manoeuvre}, {follow}, {charge}", "listen; force; shut"),
    ("{hold}", "hide"),
    ("{cast}, {items}", "cast; items"),
    ("{everyone}", "the whole party again"),
    ("Drag, {attack} {take-back}", "marching order"),
    ("{back}", "play round by round"),
    ("{ai}", "hand the party to the AI"),
    ("{end}", "finish a fight that is won"),
    ("{let-go}", "leave"),
)
_TABLE_CONTROLS = (
    ("{rule}", "rule on anything"),
    ("{hit-points}, {lift}, {add}", "hit points; move; add a figure"),
    ("{roll-dice}", "roll any dice"),
    ("{backspace}", "undo a ruling or a segment"),
    ("{ctrl}+Z", "correct a real die"),
    ("{turn-screen}", "turn the screen, and back"),
    ("{ctrl}+L", "save the log as text"),
)
_NO_MOUSE = {
    "Menus": "Tab calls up a cursor. Tab and the arrows take it from button to button, and Enter presses. "
    "Page Up and Page Down scroll. It shows the tooltip of whatever it is on.",
    "Orders": "{next-figure} selects a figure. The {next-mark} key puts the cursor on the nearest foe, and "
    "then the next, with the odds. {enter} gives the order, and {play} rolls.",
    "The mat": "{cursor} puts the cursor on the mat. The arrows move it a square, or with {ctrl} half of "
    "one, to reach a door. Hold {enter} while it moves, to drag. Esc puts it away.",
    "Panels": "{buttons} takes the cursor to the buttons and numbers round the mat, or out of a text box.",
    "Typing": "Put the cursor on a number, and type another. Type a name to search a list; in the editor, "
    "press {ctrl}+F first.",
    "Rebinding": "{settings} opens the settings, where any of these keys can be changed.",
}
_ON_A_MAC = {"On a laptop": "Hold Fn for the F keys. Fn+Up and Fn+Down are Page Up and Page Down."}
_KEY_ROW = 28


class HelpPage(StrEnum):
    SEGMENTS = "Revised and classic"
    TURNS = "Balanced"
    DUNGEONS = "Dungeons"
    CAMPAIGN = "Campaign"
    TABLE = "At the table"
    NO_MOUSE = "Without a mouse"
    KEYS = "All the keys"


class HelpScene(UtilityOverlay):
    def __init__(self, context: Context, rules_page: HelpPage = HelpPage.SEGMENTS) -> None:
        mat = context.ui.mat
        super().__init__(context)
        self._group = mat.key_group if mat else BATTLE
        self.page = rules_page if self._group == BATTLE else HelpPage.KEYS
        self._keys = SearchList(context.ui, main=True, columns=3)

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(1100, 700, "How to play")
        ui.arrows_are_free = True
        tabs = [Button(page, partial(setattr, self, "page", page), on=page == self.page) for page in HelpPage]
        self.draw_tabs(rect, tabs)
        body = FRect(rect.left + 40, rect.top + 146, rect.w - 80, 470)
        match self.page:
            case HelpPage.SEGMENTS:
                self._draw_topics(body, _SEGMENT_RULES, 110, 480, 18)
                self._draw_controls(body, _CONTROLS)
            case HelpPage.TURNS:
                self._draw_topics(body, _TURN_RULES, 110, 480, 18)
                self._draw_controls(body, _TURN_CONTROLS)
            case HelpPage.DUNGEONS:
                self._draw_topics(body, _DUNGEON_RULES, 110, 480, 18)
                self._draw_controls(body, _DUNGEON_CONTROLS)
            case HelpPage.CAMPAIGN:
                self._draw_topics(body.move(40, 8), _CAMPAIGN_RULES, 170, 780, 21)
            case HelpPage.TABLE:
                self._draw_topics(body, _TABLE_RULES, 110, 480, 18)
                self._draw_controls(body, _TABLE_CONTROLS)
            case HelpPage.NO_MOUSE:
                topics = _NO_MOUSE | _ON_A_MAC if mac.IS_MAC else _NO_MOUSE
                self._draw_topics(body.move(40, 8), topics, 170, 780, 21)
            case HelpPage.KEYS:
                self._draw_keys(body)
        ui.button(FRect(rect.centerx - 90, rect.bottom - 60, 180, 42), self.back, 19)

    def _with_key_names(self, text: str) -> str:
        commands = (*COMMANDS[BATTLE], *COMMANDS[EVERYWHERE])
        names = {each.name: self.ui.keymap.name(each.key, BATTLE) for each in commands}
        return text.format(**names, ctrl=mac.ctrl_name(), backspace=key_name(pygame.K_BACKSPACE))

    def _draw_topics(self, body: FRect, topics: dict[str, str], indent: int, room: int, size: int) -> None:
        ui, y = self.ui, body.top
        for heading, text in topics.items():
            ui.text(heading, body.left, y, size + 1, GOLD, "Title")
            for line in ui.wrap(self._with_key_names(text), room, size):
                ui.text(line, body.left + indent, y, size)
                y += size + 5
            y += size

    def _draw_controls(self, body: FRect, controls: Sequence[tuple[str, str]]) -> None:
        for i, (keys, effect) in enumerate(controls):
            y = body.top + min(33, body.h / len(controls)) * i
            self.ui.text(self._with_key_names(keys), body.left + 760, y, 17, SKY, "Bold", 1, room=160)
            self.ui.text(effect, body.left + 776, y, 17, room=260)

    def _draw_keys(self, body: FRect) -> None:
        commands = (*COMMANDS[self._group], *COMMANDS[EVERYWHERE])
        self._keys.draw_box(FRect(body.left, body.top - 30, body.w, 32))
        grid = FRect(body.left, body.top + 10, body.w, 17 * _KEY_ROW)
        for index, cell in self._keys.cells(grid, len(commands), lambda i: commands[i].label, _KEY_ROW):
            command, x, y = commands[index], cell.left + 64, cell.centery + 6
            self.ui.text(self.ui.keymap.name(command.key, self._group), x, y, 17, SKY, "Bold", 1, 72)
            self.ui.text(command.label, x + 16, y, 17, room=250)
