"""How the sheet changes the builder's chosen figure, and the list of figures that can be added."""

from collections.abc import Callable
from functools import partial

from game.content.catalogue.catalogue import Catalogue
from game.content.characters.allowances import may_follow
from game.content.characters.classes import unit_or_none
from game.content.scenario.warband import MAX_MEMBERS
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.window.art.miniatures.outfit_data import fixed_look
from game.window.gui.context import Context
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Action, Button
from game.window.screens.sheet.choices import class_choices
from game.window.screens.sheet.edits import Edit, SheetEdits, unit_entry

_CLOTHES = {"cloth", "trim", "metal", "leather"}  # a change of race leaves them alone


class MemberEdits(SheetEdits):
    def __init__(self, context: Context, chosen: Callable[[], tuple[WarbandDraft, int]]) -> None:
        super().__init__(context)
        self._chosen = chosen

    @property
    def member(self) -> WarbandMember:
        draft, index = self._chosen()
        return draft.members[index]

    @property
    def most_copies(self) -> int:
        return MAX_MEMBERS - self._chosen()[0].size + self.member.form.count

    def apply(self, name: str, edit: Edit) -> None:
        edit(self.member)

    def dress(self, member: WarbandMember) -> None:
        self.dress_as(member, 0)

    def dress_as(self, member: WarbandMember, variant: int) -> None:
        """Fix its look, so that it is the same in every battle."""
        worn = dict(member.profile.look)
        member.change(look=None)
        look = fixed_look(member.unit.looks_like, variant, worn.get("race"))
        member.update_look(look | {slot: worn[slot] for slot in _CLOTHES & worn.keys()})


def recruit_entries(
    catalogue: Catalogue, recruit: Callable[[str, str | None], object], anyone: Action
) -> list[ListItem]:
    """Every class and monster, and then each race with each class that the book allows it."""
    tip = "Its race, class, level, abilities, gear and spells are all rolled."
    entries = [ListItem(Button("A random character", anyone, tip=tip))]
    for name, unit in class_choices(catalogue, None).items():
        if "/" not in name:
            entries.append(unit_entry(catalogue, name, unit, partial(recruit, name, None)))
    for _, race in sorted(catalogue.races.entries.items()):
        single = (name for name, each in catalogue.classes.entries.items() if may_follow(race, each))
        for name in (*sorted(single), *sorted(race.multi_classes)):
            if found := unit_or_none(catalogue, name):
                add = partial(recruit, name, race.name)
                entries.append(unit_entry(catalogue, f"{race.name} {name}", found, add, race=race))
    return entries
