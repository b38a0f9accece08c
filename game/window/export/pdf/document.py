"""Puts the PDF together: the keyed map, the roster, the map's tiles and the paper miniatures."""

from collections.abc import Callable, Iterator
from contextlib import closing

from reportlab.platypus import Flowable

from game.content.phrases import capital
from game.content.scenario.scenario import Scenario
from game.match.setup import Match
from game.window.export.pdf.key_entries import key_entries
from game.window.export.pdf.keyed_map import keyed_map
from game.window.export.pdf.pages import PAPERS, PdfPages, bookmark
from game.window.export.pdf.paper_miniatures import miniature_pages
from game.window.export.pdf.roster_entries import printed_sides
from game.window.export.pdf.roster_pages import roster_pages
from game.window.export.pdf.text import HINT, TITLE, lacks_letters, paragraph
from game.window.export.pdf.tile_pages import MapTiles
from game.window.export.players_copy import players_copy


def pdf_bytes(
    scenario: Scenario, *, players: bool, paper: str, progress: Callable[[float], None], workers: int = 1
) -> bytes:
    """`paper` is "a4" or "letter". `progress` goes from 0 to 1, and may raise to cancel."""
    if paper not in PAPERS:
        raise ValueError(f"{paper!r} is not a size of paper. Use {' or '.join(PAPERS)}.")
    progress(0)
    scenario = players_copy(scenario) if players else scenario
    copy = "Players’ copy" if players else "Referee’s copy"
    sides = printed_sides(scenario, Match(scenario).side_styles)
    progress(0)  # a chance to cancel, since each of these steps takes seconds on the largest map
    key = key_entries(scenario, sides, players=players)
    progress(0)
    opening = list(_opening(scenario, copy))
    names = [name for force in scenario.forces for name in (force.name, *(x.name for x in force.recruits))]
    if any(map(lacks_letters, (scenario.name, scenario.briefing, *names, *(e.title + e.text for e in key)))):
        opening.append(paragraph("A letter that the font lacks is printed as its number in Unicode.", HINT))
    tiles, caption = MapTiles(scenario, paper, workers), f"{scenario.name} · {copy}"
    progress(0)
    story = [
        *keyed_map(scenario, sides, key, paper, opening, list(tiles.plan())),
        *roster_pages(sides, paper),
        *tiles.pages(caption),
        *miniature_pages(sides, paper),
    ]
    with closing(tiles):
        data = PdfPages(paper, scenario.name, caption, progress).bytes_of(story)
    progress(1)
    return data


def _opening(scenario: Scenario, copy: str) -> Iterator[Flowable]:
    layout = scenario.layout
    facts = [copy, f"{capital(scenario.rules)} rules", f"{layout.width} × {layout.height} squares of 5 ft"]
    facts += ["Dark"] * scenario.dark + ["Sunlight"] * scenario.sunlight
    yield bookmark("Map and key")
    yield paragraph(scenario.name, TITLE)
    yield paragraph(" · ".join(facts), HINT)
    yield from (paragraph(each) for each in scenario.briefing.split("\n\n") if each.strip())
    for force in (each for each in scenario.forces if each.goals):
        lead = f"{'Goals' if force.goals[1:] else 'Goal'} of {force.name}:"
        yield paragraph(" ".join(goal.description for goal in force.goals), lead=lead)
