"""The pages of a battle, of each of its outcomes, and of an ending."""

from functools import partial

from game.content.campaign.form import MAX_COMPANY, MAX_OFFERS
from game.content.phrases import capital
from game.content.scenario.character_form import MAX_AMOUNT
from game.editing.campaign.draft import LINK_KEYS, KeyPath
from game.editing.campaign.story_edits import escape_flag
from game.window.gui.widgets import Button
from game.window.screens.campaign_editor.key_rows import KeyRows
from game.window.screens.campaign_editor.recruit_sheet import open_recruit_sheet
from game.window.screens.campaign_editor.story_actions import StoryActions

_MAX_DAYS = 1000


def _add_card_rows(rows: KeyRows, actions: StoryActions, card: KeyPath) -> None:
    rows.unread(card)
    rows.picked("id", str(card[1]), actions.rename, "Links and flags know it by this. F2 changes it.")


def add_battle_rows(rows: KeyRows, actions: StoryActions, card: KeyPath) -> None:
    state, draft, pickers = rows.state, rows.state.draft, rows.pickers
    tip = "Open it in the scenario editor. Leave comes back here."
    edit = Button("Edit the scenario", partial(actions.open_scenario, card), tip=tip)
    rows.buttons([edit, Button("Delete", actions.delete, tip="Its scenario's file stays.")])
    _add_card_rows(rows, actions, card)
    file = draft.get((*card, "scenario"), "None")
    rows.picked("scenario", file, partial(actions.change_scenario, card), "The job has the scenario's name.")
    side = *card, "side"
    choose = partial(pickers.side, card, partial(state.put, side))
    rows.picked(
        "side", draft.get(side, "The first human side"), choose, "The company replaces its figures.", side
    )
    rows.whole("party", (*card, "party"), (1, MAX_COMPANY), "How many may go.")
    rows.whole(
        "days", (*card, "days"), (0, _MAX_DAYS), "The job expires after so many days.", unset="No limit"
    )
    rows.paragraphs("Offer", (*card, "offer"), "All that the player knows of the job before taking it.")
    rows.paragraphs("Briefing", (*card, "briefing"), "Added to the scenario's own briefing.")
    rows.conditions(card, "The job is offered")
    without = *card, "without"

    def leave_out(who: str) -> None:
        flag = escape_flag(state.draft, who, str(card[1]))
        rows.add_entry(without, {"who": [who]} | ({"unless": [flag]} if flag else {}))

    tip = "Figures, groups or sides that are left out when the flags say so, such as a foe who was killed."
    rows.heading("Left out", partial(pickers.figures, card, leave_out), tip, len(draft.get(without, ())))
    rows.entries(without)

    def choose_flag(who: str) -> None:
        pickers.flag_to_set(partial(state.put, (*card, "escapes", who), merge=False), f"{who[:70]} lives")

    escapes = draft.get((*card, "escapes"), {})
    tip = "A figure's flag is set if it gets away or the job is missed, and cleared if it is killed or taken."
    rows.heading("Escapes", partial(pickers.figure, card, choose_flag), tip, len(escapes))
    for who, flag in escapes.items():
        rows.item((*card, "escapes", who), who, f"sets {flag}", partial(choose_flag, who))


def add_outcome_rows(rows: KeyRows, actions: StoryActions, path: KeyPath) -> None:
    state, draft, verdict = rows.state, rows.state.draft, str(path[2])
    rows.unread(path)
    if verdict == "missed":
        rows.note(
            "The job expired, or another was taken. Its links apply only if the last job on offer expires."
        )
    tip = f"Up to {MAX_OFFERS} battles are offered. If none can be, the first ending that applies is used."
    rows.heading("Leads to", partial(actions.choose_link, path[:2], verdict), tip)
    ending_note = "only if no job is left" if draft.get((*path, "next")) else "an ending"
    for table, key in LINK_KEYS.items():
        for index, name in enumerate(draft.get((*path, key), ())):
            card = table, name
            note = name if table == "battles" else ending_note
            rows.item(
                (*path, key, index), state.title_of(card), note, partial(state.go_to, card), ordered=True
            )
    rows.paragraphs("Text", (*path, "text"), "What is told afterwards.")
    rows.names_at(
        "Flags to set", (*path, "set"), rows.pickers.flag_to_set, f"“{path[1]} {verdict}” is set anyway."
    )
    if verdict != "missed" or any(draft.get((*path, key)) for key in ("gold", "xp", "items", "joins")):
        _add_reward_rows(rows, path)


def _add_reward_rows(rows: KeyRows, path: KeyPath) -> None:
    state, joins = rows.state, (*path, "joins")
    rows.title("Reward")
    rows.whole("gold", (*path, "gold"), (0, MAX_AMOUNT), "It goes to the company.", 50)
    rows.whole("experience", (*path, "xp"), (0, MAX_AMOUNT), "For each who went and lives.", 100)
    rows.names_at(
        "Items", (*path, "items"), rows.pickers.item, "For a magic weapon or armour, search for its name."
    )

    def add(unit: str) -> None:
        state.add(joins, {"unit": unit})
        open_recruit_sheet(state, (*joins, len(state.draft.get(joins, ())) - 1))

    held = state.draft.get(joins, ())
    refusal = f"The limit is {MAX_COMPANY}." if len(held) >= MAX_COMPANY else None
    rows.heading(
        "Who joins", partial(rows.pickers.unit, add), "They join if the company has room.", refusal=refusal
    )
    for index, keys in enumerate(held):
        note = f"{keys['unit']} {keys.get('level', '')}".strip()
        name = keys.get("name", capital(keys["unit"]))
        rows.item((*joins, index), name, note, partial(open_recruit_sheet, state, (*joins, index)))


def add_ending_rows(rows: KeyRows, actions: StoryActions, card: KeyPath) -> None:
    rows.buttons([Button("Delete", actions.delete)])
    _add_card_rows(rows, actions, card)
    rows.name("title", (*card, "title"), "Its title")
    rows.switch("a win", (*card, "won"), "Whether the story counts as finished.")
    rows.paragraphs("Text", (*card, "text"), "How the story ends.")
    rows.conditions(card, "This ending is used")
