"""The miniature on its sheet, with its name, its kit and its paints."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.content.names import split_plus
from game.content.recruiting import headwear
from game.window.app import App
from game.window.builder.bench import Bench, armour_notes, shield_notes, unit_notes, weapon_note
from game.window.painting.brush import CREAM, DIM, GOLD, PAPER
from game.window.painting.mat import Parchment
from game.window.painting.miniatures import Outfit, Pose
from game.window.painting.miniatures.wardrobe import HEADWEAR, costume, look_of, settled_look
from game.window.stage.stage import outfit_of
from game.window.ui.field import TextField
from game.window.ui.kit import Button, Ui
from game.workshop.member import Member, with_plus

_DYES = "#a8322b #cf7426 #d2a23c #3d8a52 #2b8896 #2f6cb8 #7446a0 #8a6c4c #38364a #e6dfcc"
PAINTS = {
    "cloth": _DYES,
    "trim": _DYES,
    "skin": "#f4cfae #e6b083 #c8905e #b57c52 #94603e #68432e #7fb062 #bcbc3c #c25a30 #62a4d8",
    "hair": "#2f2826 #48291c #74462a #8a4a26 #c2622a #b8342c #b08a48 #dcae4e #85878f #dcd8d0",
    "metal": "#dde4e8 #aab6bf #8a929c #565c68 #38383f #c8a850 #b87848 #a89880 #7090b8 #78a088",
    "leather": "#c09a68 #a07040 #7f5433 #5a3c28 #463a3a #2c2628 #7c3430 #4c5c3c #3c4c68 #d8ccb0",
}
_POSES = (Pose.STAND, Pose.RUN, Pose.WIND_UP, Pose.STRIKE, Pose.AIM, Pose.CAST)
_PATIENCE = 24  # frames, before a sketch is shown
_SQUARE, _TALLEST = 164, 1.1  # a larger creature is drawn to a smaller scale, so that it fits


def outfit(member: Member) -> Outfit:
    return outfit_of(member.profile, member.profile.weapons[0], 0)


def paint_pots(ui: Ui, row: FRect, slot: str, chosen: str, dip: Callable[[str], object]) -> None:
    colours = PAINTS[slot].split()
    for i, colour in enumerate(colours):
        pot = FRect(row.left + i * row.w / len(colours), row.top, row.h, row.h)
        lit, on = ui.spot(pot, Button(colour, partial(dip, colour))), colour == chosen
        ui.fill(pot, colour, row.h / 2)
        ui.fill(pot.inflate(4, 4), GOLD if on else CREAM if lit else "#54432a", row.h / 2 + 2, 3 if on else 2)


class Dressing(Bench):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._name = TextField(app.ui, "Name this figure")
        self._paint, self._pose = "cloth", 0
        self._shown: tuple[Outfit, Pose] | None = None
        self._waited = 0

    def draw(self, rect: FRect, member: Member) -> None:
        self.ui.panel(rect)
        left, w = rect.left + 22, rect.w - 44
        self._name.draw(FRect(left, rect.top + 20, w, 42), member.form.name or "", member.rename, 23)
        self._preview(FRect(left - 10, rect.top + 66, w + 20, 368), member)
        self._kit(FRect(left, rect.top + 438, w, 32), member)
        self._paints(FRect(left, rect.bottom - 94, w, 30), member)

    def _preview(self, rect: FRect, member: Member) -> None:
        ui, miniatures = self.ui, self.app.miniatures
        if sheet := self.app.studio.get(Parchment(ui.pixels(rect).size)):
            ui.screen.blit(sheet, ui.pixels(rect))
        else:
            ui.fill(rect.inflate(-22, -22), PAPER, 8)
        ui.spot(rect, Button("Next pose", lambda: setattr(self, "_pose", self._pose + 1)))
        ui.text("Click to pose", rect.left + 28, rect.bottom - 26, 15, "#7a6444", "MediumItalic")
        note = "Gear does not change a build"
        ui.text(note, rect.right - 28, rect.bottom - 26, 15, "#7a6444", "MediumItalic", 1)
        # The last figure stays a moment while the next is painted, so that a change does not flicker.
        wanted, pose = outfit(member), _POSES[self._pose % len(_POSES)]
        self._waited = 0 if self._shown == (wanted, pose) else self._waited + 1
        if miniatures.painted(wanted, self._square(wanted), pose) or self._waited > _PATIENCE:
            self._shown = wanted, pose
        shown, pose = self._shown or (wanted, pose)
        feet = ui.px(rect.centerx), ui.px(rect.bottom - 78)
        ui.screen.set_clip(ui.pixels(rect))
        miniatures.draw(ui.screen, shown, feet, self._square(shown), side=0, pose=pose)
        ui.screen.set_clip(None)

    def _square(self, worn: Outfit) -> int:
        return self.ui.px(_SQUARE * min(1, _TALLEST / costume(worn).unit.size))

    def _kit(self, row: FRect, member: Member) -> None:
        book, profile, look = member.book, member.profile, look_of(outfit(member))
        units, armours, shields = unit_notes(book), armour_notes(book), shield_notes(book)
        arms = [profile.weapons[-1], *(each for each in book.weapons.things.values() if not each.natural)]
        armour, armour_plus = split_plus(member.armour)
        shield, shield_plus = split_plus(member.shield)

        def become(unit: str) -> None:
            if unit != profile.unit:
                member.become(unit, settled_look(book.units[unit].looks_like, 0))

        def put_on(slot: str, part: str) -> None:
            member.dress({slot: part})

        self.one_of(row, "figure", units, profile.unit, become)
        weapons = {each.name: weapon_note(each) for each in arms}
        self.one_of(row.move(0, 37), "weapon", weapons, profile.weapons[0].name, member.hold)
        self.one_of(
            row.move(0, 74), "armour", armours, armour, lambda new: member.wear(with_plus(new, armour_plus))
        )
        self.one_of(
            row.move(0, 111),
            "shield",
            shields,
            shield,
            lambda new: member.change(shield=with_plus(new, shield_plus)),
        )
        for i, slot in enumerate(each for each in HEADWEAR if each in look):
            parts = dict.fromkeys(headwear(slot), "")
            self.one_of(row.move(0, 148 + 37 * i), slot, parts, look[slot], partial(put_on, slot))

    def _paints(self, row: FRect, member: Member) -> None:
        ui, look, each = self.ui, look_of(outfit(member)), row.w / len(PAINTS)
        for i, slot in enumerate(PAINTS):
            tab, chosen = FRect(row.left + i * each, row.top, each - 4, row.h), slot == self._paint
            lit = ui.spot(tab, Button(f"Paint the {slot}", partial(setattr, self, "_paint", slot)))
            ui.fill(tab, "#4a3820" if chosen else "#30261f", 5)
            ui.fill(FRect(tab.left + 5, tab.bottom - 6, tab.w - 10, 3), look[slot])
            colour = GOLD if chosen else CREAM if lit else DIM
            ui.text(slot.capitalize(), tab.centerx, tab.top + 19, 16, colour, "Bold", 0.5, tab.w - 4)
        pots = FRect(row.left + 1, row.bottom + 9, row.w, 32)
        paint_pots(ui, pots, self._paint, look[self._paint], lambda new: member.dress({self._paint: new}))
