"""All that differs in the window between a round of segments and a round of turns."""

from collections.abc import Callable
from dataclasses import dataclass

from game.battle import events as ev
from game.battle.ruleset import RuleSet
from game.window.screens.battle.control.order_bar import OrderBar
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud import tooltips
from game.window.screens.battle.hud.odds_card import HoverCard
from game.window.screens.battle.hud.order_overlay import OrderOverlay
from game.window.screens.battle.hud.prompt import Prompt
from game.window.screens.battle.hud.segment_track import SegmentTrack
from game.window.screens.battle.turns.odds_card import TurnHoverCard
from game.window.screens.battle.turns.order_bar import TurnOrderBar
from game.window.screens.battle.turns.order_overlay import TurnOverlay
from game.window.screens.battle.turns.playback import TurnPlayback
from game.window.screens.battle.turns.prompt import TurnPrompt
from game.window.screens.battle.turns.selection import TurnSelection
from game.window.screens.battle.turns.turn_track import TurnTrack
from game.window.screens.help import HelpPage


@dataclass(frozen=True, slots=True)
class RoundStyle:
    playback: type[Playback]
    selection: type[FigureSelection]
    order_bar: type[OrderBar]
    overlay: type[OrderOverlay]
    track: type[SegmentTrack]
    prompt: type[Prompt]
    hover_card: type[HoverCard]
    help_page: HelpPage
    hides_orders: bool  # from other players, until the dice are rolled
    follows_selection: bool  # the camera moves to the selection at every decision
    clock_tip: Callable[[bool], str]  # takes whether it is a round of surprise
    round_zero: str  # the name of what comes before the first round
    step: str  # the name of one step of a replay
    describe_step: Callable[[ev.Event, bool], str]  # from its first event, and whether it opens the round


def _describe_segment(first: ev.Event, opens_round: bool) -> str:
    if first.segment:
        return f"Segment {first.segment}"
    is_roll = isinstance(first, ev.RoundStarted | ev.InitiativeRolled | ev.SideInitiativeRolled)
    return "Dice" if opens_round or is_roll else "Morale"


_SEGMENTS = RoundStyle(
    playback=Playback,
    selection=FigureSelection,
    order_bar=OrderBar,
    overlay=OrderOverlay,
    track=SegmentTrack,
    prompt=Prompt,
    hover_card=HoverCard,
    help_page=HelpPage.SEGMENTS,
    hides_orders=True,
    follows_selection=False,
    clock_tip=lambda surprise: f"{tooltips.SURPRISE if surprise else tooltips.ROUND} {tooltips.SEGMENT}",
    round_zero="Surprise",
    step="Segment",
    describe_step=_describe_segment,
)
_TURNS = RoundStyle(
    playback=TurnPlayback,
    selection=TurnSelection,
    order_bar=TurnOrderBar,
    overlay=TurnOverlay,
    track=TurnTrack,
    prompt=TurnPrompt,
    hover_card=TurnHoverCard,
    help_page=HelpPage.TURNS,
    hides_orders=False,
    follows_selection=True,
    clock_tip=lambda surprise: tooltips.TURN,
    round_zero="Roll-off",
    step="Turn",
    describe_step=lambda first, opens_round: first.who if isinstance(first, ev.TurnStarted) else "",
)


def round_style(rules: RuleSet) -> RoundStyle:
    return _TURNS if rules.by_turns else _SEGMENTS
