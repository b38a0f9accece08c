"""The pages of the campaign as a whole: its story, its economy, its shop and its own definitions."""

from functools import partial

from game.content.campaign.form import CAMPAIGN_RULES, MAX_START_LEVEL
from game.content.catalogue.catalogue import TABLES
from game.content.names import folded
from game.content.scenario.character_form import MAX_AMOUNT
from game.editing.campaign.story_edits import START
from game.match.library import RULE_SETS
from game.window.screens.campaign_editor.key_rows import KeyRows
from game.window.screens.campaign_editor.story_actions import StoryActions

_MAX_FACTOR = 1000
_ECONOMY = {
    "experience": ("Experience", "Experience for beaten foes and for gold brought home."),
    "wages": ("Wages", "What each member costs a day."),
    "training_price": ("Training price", "The price of gaining a level."),
    "training_days": ("Training days", "The time that gaining a level takes."),
    "recovery_price": ("Temple prices", "The price of healing and raising."),
    "recovery_days": ("Healing days", "The time that wounds take to heal."),
    "magic_price": ("Magic prices", "What magic items are bought and sold for."),
}


def add_story_rows(rows: KeyRows, actions: StoryActions) -> None:
    state, draft = rows.state, rows.state.draft
    rows.unread(())
    rules = {each: RULE_SETS[each].about for each in CAMPAIGN_RULES}
    rows.options("rules", rules, folded(draft.value(("rules",))), partial(state.put, ("rules",)))
    rows.whole("level", ("level",), (1, MAX_START_LEVEL), "The level at which characters begin.")
    rows.whole("gold", ("gold",), (0, MAX_AMOUNT), "The purse at the start.", 50)
    rows.switch(
        "endless", ("endless",), "An endless campaign's jobs are generated. It has no battles or endings."
    )
    rows.paragraphs("Introduction", ("intro",), "Told before the first job.")
    rows.heading("First jobs", partial(actions.choose_link, (), START), "The battles that are offered first.")
    for index, key in enumerate(draft.get((START,), ())):
        card = "battles", key
        rows.item((START, index), state.title_of(card), key, partial(state.go_to, card), ordered=True)
    tip = "The ready-made companies that a player can take. With none, one is rolled."
    rows.heading("Companies", actions.add_company, tip, refusal=actions.refusal_to_add("companies"))
    for index, name in enumerate(draft.get(("companies",), ())):
        rows.item(("companies", index), state.files.title(name), name)


def add_economy_rows(rows: KeyRows) -> None:
    rows.note("The book's economy is made for years of play. Each number here multiplies the book's figure.")
    rows.unread(("economy",))
    for key, (label, tip) in _ECONOMY.items():
        rows.factor(label, ("economy", key), (0.01 if key == "recovery_days" else 0, _MAX_FACTOR), tip)


def add_shop_rows(rows: KeyRows) -> None:
    rows.note("Plain arms and gear are always for sale. Click a ware to make it depend on flags.")
    add = partial(rows.pickers.item, lambda name: rows.state.add(("shop",), {"item": name}))
    rows.heading("For sale", add, "For a magic weapon or armour, search for its name.")
    rows.entries(("shop",))


def add_definition_rows(rows: KeyRows) -> None:
    state = rows.state
    rows.note(
        "For the campaign's rewards, shop and recruits. One that you choose from your library is copied here."
    )
    rows.heading("Definitions", rows.pickers.definition, "Copy one from your library, or write one.")
    for table in TABLES:
        for name in state.draft.ids(table):
            rows.item((table, name), name, table, partial(state.go_to, (table, name)))
