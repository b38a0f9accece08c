"""Learning spells, and choosing which to prepare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from game.campaign import belongings
from game.campaign.run import CampaignRun, CampRefusal, change_character
from game.campaign.state import Belonging, CompanyMember
from game.campaign.tables import camp_tables
from game.content.catalogue.records import Spell, table_row
from game.content.characters.advancement import classes_held
from game.content.characters.by_the_book import without_slots
from game.content.characters.spell_slots import slots_by_list
from game.content.phrases import listed


@dataclass(frozen=True, slots=True)
class SpellSlot:
    spell_list: str
    level: int
    spell: str | None


def slots_of(run: CampaignRun, member: CompanyMember) -> dict[str, tuple[int, ...]]:
    return slots_by_list(classes_held(member.character, run.catalogue), member.character.wisdom)


def slot_rows(run: CampaignRun, member: CompanyMember) -> list[SpellSlot]:
    """Each slot with its prepared spell, lowest first. A spell that no other list has is seated first."""
    slots, spells = slots_of(run, member), [run.catalogue.spells[name] for name in member.prepared]
    rows = [
        SpellSlot(name, n, None)
        for name, row in slots.items()
        for n, k in enumerate(row, 1)
        for _ in range(k)
    ]
    for spell in sorted(spells, key=lambda each: (len(each.lists.keys() & slots), -(each.level or 0))):
        free = (i for i, x in enumerate(rows) if not x.spell and spell.lists.get(x.spell_list, 99) <= x.level)
        if (i := min(free, key=lambda i: rows[i].level, default=None)) is not None:
            rows[i] = SpellSlot(rows[i].spell_list, rows[i].level, spell.name)
    return rows


def _on_list(run: CampaignRun, spell_list: str, level: int) -> list[Spell]:
    """Those of this level or lower, highest first. Within a level, its class's usual spells come first."""
    unit = run.catalogue.units.get(spell_list)
    usual = [*unit.spells, *(x for names in unit.later_spells.values() for x in names)] if unit else []
    spells = (x for x in run.catalogue.spells.entries.values() if x.kind == "spell" and spell_list in x.lists)
    return sorted(
        (each for each in spells if each.lists[spell_list] <= level),
        key=lambda x: (-x.lists[spell_list], usual.index(x.name) if x.name in usual else len(usual), x.name),
    )


def choices_for(run: CampaignRun, member: CompanyMember, slot: SpellSlot) -> list[Spell]:
    """What it could prepare in the slot, best first."""
    needs_book = slot.spell_list in camp_tables().book_lists
    return [x for x in _on_list(run, slot.spell_list, slot.level) if x.name in member.known or not needs_book]


def prepare(run: CampaignRun, member_id: int, names: Sequence[str]) -> None:
    """It has them at once if it has slept since its last battle, and otherwise after a night's rest."""
    member = run.member(member_id)
    highest = (SpellSlot(name, len(row), None) for name, row in slots_of(run, member).items())
    allowed = {each.name for slot in highest for each in choices_for(run, member, slot)}
    if unknown := [name for name in dict.fromkeys(names) if name not in allowed]:
        raise CampRefusal(f"{member.name} cannot prepare {listed(unknown, 'or')}.")
    if surplus := without_slots([run.catalogue.spells[name] for name in names], slots_of(run, member)):
        raise CampRefusal(f"{member.name} has no slot left for {surplus[0].name}.")
    member.prepared = list(names)
    if member.rested:
        restore_spells(member)


def prepare_in(run: CampaignRun, member_id: int, index: int, name: str | None) -> None:
    """Change the spell in one of its `slot_rows`."""
    rows = slot_rows(run, run.member(member_id))
    prepare(run, member_id, list(filter(None, (name if i == index else x.spell for i, x in enumerate(rows)))))


def restore_spells(member: CompanyMember) -> None:
    if member.character.spells is not None:
        change_character(member, spells=list(member.prepared))


def spells_spent(member: CompanyMember) -> int:
    return (Counter(member.prepared) - Counter(member.character.spells or ())).total()


def fill_slots(run: CampaignRun, member: CompanyMember) -> list[str]:
    """Give each empty slot a spell, and return those spells. The first of a level is taken twice as often."""
    added: list[str] = []
    for slot in (each for each in slot_rows(run, member) if not each.spell):
        choices, counts = choices_for(run, member, slot), Counter([*member.prepared, *added])
        best = [x.name for x in choices if x.lists[slot.spell_list] == choices[0].lists[slot.spell_list]][:2]
        added += (
            [min(best, key=lambda name: counts[name] * (1 + best.index(name)) + best.index(name))]
            if best
            else []
        )
    if added:
        prepare(run, member.id, [*member.prepared, *added])
    return added


def fit_to_slots(run: CampaignRun, member: CompanyMember) -> None:
    """Drop the spells for which it has no slot, as after a level is drained."""
    member.prepared = [each.spell for each in slot_rows(run, member) if each.spell]
    if member.character.spells is not None:
        left = Counter(member.character.spells) & Counter(member.prepared)
        change_character(member, spells=list(left.elements()))


def learnable(run: CampaignRun, member: CompanyMember) -> list[Spell]:
    """The spells that its book could take now, best first."""
    _, most = table_row(camp_tables().learning, member.character.scores["int"])
    known, found = [run.catalogue.spells[name] for name in member.known], list[Spell]()
    for name, row in slots_of(run, member).items():
        counts = Counter(each.lists.get(name) for each in known)
        spells = _on_list(run, name, len(row)) if name in camp_tables().book_lists else []
        found += [x for x in spells if x.name not in member.known and counts[x.lists[name]] < most]
    return found


def choose_spell(run: CampaignRun, member_id: int, name: str) -> None:
    """Learn one of the spells that come with a level."""
    member = run.member(member_id)
    if not member.free_spells:
        raise CampRefusal(f"{member.name} gains a spell with each level, or must copy one from a scroll.")
    _check_learnable(run, member, name)
    member.free_spells -= 1
    member.known.append(name)


def learning_chance(member: CompanyMember) -> int:
    """In 100, for a spell on a scroll."""
    return table_row(camp_tables().learning, member.character.scores["int"])[0]


def scroll_spell(run: CampaignRun, belonging: Belonging) -> str | None:
    held = belongings.possession_of(run, belonging)
    return held.spells[0].plain_name if held.use == "read" and len(held.spells) == 1 else None


def copy_scroll(run: CampaignRun, member_id: int, scroll: Belonging, owner: int | None = None) -> bool:
    """Returns whether it has learned the spell. That uses the scroll up, and a failure does not."""
    member, name = run.member(member_id), scroll_spell(run, scroll)
    if not name or scroll not in belongings.held_by(run, owner):
        raise CampRefusal("Only a scroll can be copied into a spell book.")
    _check_learnable(run, member, name)
    if name in member.failed_spells:
        raise CampRefusal(f"{member.name} cannot try {name} again until the next level.")
    if run.roll(f"{member.id}|learn|{name}|{member.character.level}", 100) > learning_chance(member):
        member.failed_spells.append(name)
        return False
    belongings.take_from(run, owner, scroll)
    member.known.append(name)
    run.note(member, f"Learned {name} from a scroll.")
    return True


def _check_learnable(run: CampaignRun, member: CompanyMember, name: str) -> None:
    if name in member.known:
        raise CampRefusal(f"{member.name} already knows {name}.")
    if all(each.name != name for each in learnable(run, member)):
        raise CampRefusal(f"{member.name} cannot learn {name} at this level.")


def open_spell_book(run: CampaignRun, member: CompanyMember) -> None:
    """For a new member: it knows what it has prepared, and may choose the rest that its level gives."""
    lists = [name for name in slots_of(run, member) if name in camp_tables().book_lists]
    spells = (run.catalogue.spells[name] for name in dict.fromkeys(member.prepared))
    member.known = [each.name for each in spells if not each.lists.keys().isdisjoint(lists)]
    held = classes_held(member.character, run.catalogue)
    levels = [each.level for each in held if each.character_class.name in lists]
    member.book_level = max(levels, default=0)
    due = sum(camp_tables().spells_at_start + level - 1 for level in levels)
    member.free_spells = max(0, due - len(member.known))
