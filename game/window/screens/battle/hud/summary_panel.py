"""The panel that says what mattered in the last round. It stays until the next round ends."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from game.battle import events as ev
from game.text.round_summary import RoundSummariser, SummaryLine, SummaryTopic
from game.window.art.brush import BRASS, CREAM, DIM, GOLD
from game.window.gui.side_icons import side_icon
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Ui
from game.window.stage.event_player import EventPlayer

_SIZE, _LINE, _HEAD, _INDENT = 15, 18, 28, 28
_MAX_TIP_LINES = 12
_COLOURS = {
    SummaryTopic.OUT: "#ffb3a3",
    SummaryTopic.SPELL: "#e6d6ff",
    SummaryTopic.MORALE: GOLD,
    SummaryTopic.WOUND: DIM,
}
_FACE: Face = "Bold"
_Wrapped = tuple[SummaryLine, tuple[str, ...]]


class SummaryPanel:
    def __init__(self, ui: Ui, player: EventPlayer) -> None:
        self.ui, self.player = ui, player
        self.summariser = RoundSummariser()
        self._titles: dict[int, str] = {}  # by round
        self._uncounted = 0
        player.listeners.append(self.on_event)

    def on_event(self, event: ev.Event) -> None:
        who = getattr(event, "who", "")
        actor = self.player.stage.actors.get(who)
        self._add(event, actor.side if actor else who)

    def _add(self, event: ev.Event, side: str) -> None:
        if isinstance(event, ev.RoundStarted):
            if event.uncounted > self._uncounted and self._titles.get(event.round - 1) != "Surprise":
                self._titles[event.round - 1] = "Exploring"
            self._titles[event.round] = (
                "Surprise" if event.is_surprise else f"Round {event.round - event.uncounted}"
            )
            self._uncounted = event.uncounted
        self.summariser.add(event, side)

    def retell(self, events: Iterable[tuple[ev.Event, str]]) -> None:
        """Start again from these events, each with the side of its subject."""
        self.summariser, self._uncounted = RoundSummariser(), 0
        for event, side in events:
            self._add(event, side)

    def draw(self, rect: FRect) -> None:
        state = self.summariser, self.summariser.revision, self.summariser.between_rounds
        self.ui.cached("summary", rect, state, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        ui, summary = self.ui, self.summariser.last
        ui.panel(rect, GOLD if summary and self.summariser.between_rounds else BRASS)
        title = self._titles.get(summary.round, "Surprise") if summary else "Last round"
        ui.text(title + " in brief" * bool(summary), rect.left + 14, rect.top + 24, 15, GOLD, "Title")
        ui.hotspot(rect.move_to(h=_HEAD), tip="What mattered in the last round, as far as you saw.")
        body = FRect(rect.left, rect.top + _HEAD, rect.w - 10, rect.h - _HEAD - 8)
        if lines := summary.lines(self._rank) if summary else []:
            self._draw_lines(body, lines)
        else:
            words = "Nobody was seen to be hurt." if summary else "No round has ended yet."
            ui.text(words, rect.left + 14, body.top + 15, _SIZE, DIM, "MediumItalic")

    def _rank(self, name: str) -> int:
        """A leader is named first, and then a caster."""
        actor = self.player.stage.actors.get(name)
        return -2 * actor.profile.leader - actor.profile.caster if actor else 0

    def _fitted(self, lines: list[SummaryLine], body: FRect) -> list[_Wrapped]:
        """Mere wounds go first. Then names give way to counts, and then the last lines are left out."""
        wrap = partial(self.ui.wrap, room=body.w - _INDENT, size=_SIZE, face=_FACE)
        room = int(body.h // _LINE)
        fitted = [(line, wrap(str(line))) for line in lines[:room]]

        def too_tall() -> bool:
            return sum(len(rows) for _, rows in fitted) + (len(fitted) < len(lines)) > room

        for i, (line, rows) in reversed(list(enumerate(fitted))):
            if too_tall() and line.topic is SummaryTopic.WOUND and lines[0].topic is not SummaryTopic.WOUND:
                fitted.pop()
            elif too_tall() and len(rows) > 1:
                fitted[i] = line, wrap(line.brief)
        while too_tall():
            fitted.pop()
        return fitted

    def _draw_lines(self, body: FRect, lines: list[SummaryLine]) -> None:
        ui, y, x = self.ui, body.top, body.left + _INDENT
        fitted = self._fitted(lines, body)
        for line, rows in fitted:
            if line.side in self.player.side_styles:
                ui.blit(side_icon(self.player.side_styles[line.side], ui.px(12)), x - 10, y + 10)
            ui.hotspot(FRect(body.left, y, body.w, _LINE * len(rows)), tip=f"{line}.")
            for row in rows:
                ui.text(row, x, y + 15, _SIZE, _COLOURS.get(line.topic, CREAM), _FACE)
                y += _LINE
        if rest := lines[len(fitted) :]:
            ui.text(f"and {len(rest)} more", x, y + 15, _SIZE, DIM, "MediumItalic")
            tip = "\n".join(f"{line.brief}." for line in rest[:_MAX_TIP_LINES])
            ui.hotspot(FRect(body.left, y, body.w, _LINE), tip=tip)
