"""A hover card's rows for a party's task, and for the known doors, traps, chests and notes."""

from collections.abc import Iterator

from game.battle.components import Feature, FeatureKind, State
from game.battle.view import View
from game.board.layout import Square
from game.window.art.brush import CREAM, GOLD, SKY
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.exploring.task_preview import TaskPreview
from game.window.screens.battle.control.order_warnings import trap_notes
from game.window.screens.battle.hud.card_rows import CardRows, Detail


def add_task(card: CardRows, preview: TaskPreview) -> None:
    if preview.refusal:
        card.warn(preview.refusal)
        return
    card.text(preview.title, 17, SKY, "Title")
    first, *rest = preview.lines
    card.text(first, 17, CREAM, "Bold")
    for warning in (*preview.warnings, *preview.cautions):
        card.warn(warning)
    with card.at_detail(Detail.IMPORTANT):
        for note in trap_notes(preview.view, preview.leader, preview.path or []):
            card.text(note, 15, GOLD, "Medium")
        for line in rest:
            card.text(line)


def add_features(card: CardRows, view: View, at: MouseTarget, with_notes: bool) -> None:
    for feature in sorted(_features_at(view, at), key=lambda each: each.kind is FeatureKind.NOTE):
        is_note = feature.kind is FeatureKind.NOTE
        if (with_notes or not is_note) and (words := _describe(feature)):
            with card.at_detail(Detail.USEFUL if is_note and card.rows else Detail.ESSENTIAL):
                card.gap(ruled=True)
                card.text(words, 16, CREAM if is_note else GOLD, "MediumItalic" if is_note else "Bold")


def _features_at(view: View, at: MouseTarget) -> Iterator[Feature]:
    for feature in view.features.values():
        if feature.number == at.door if feature.kind is FeatureKind.DOOR else _covers(feature, at.square):
            yield feature


def _covers(feature: Feature, square: Square) -> bool:
    (left, top), (right, bottom) = feature.at, feature.to or feature.at
    return left <= square[0] <= right and top <= square[1] <= bottom


def _describe(feature: Feature) -> str:
    key = f" It takes the {feature.name}." if feature.state is State.LOCKED and feature.name else ""
    match feature.kind:
        case FeatureKind.NOTE:
            return "For the referee: " * feature.secret + feature.name
        case FeatureKind.TRAP:
            where = " in the chest" * feature.in_chest
            return (
                f"{'A hidden trap' if feature.secret else 'A trap'}{where}: {feature.name}, {feature.state}."
            )
        case FeatureKind.CHEST:
            return f"The chest is {feature.state}.{key}" if feature.state else "A chest."
        case FeatureKind.DOOR:
            held = f"The door is {feature.state}.{key}" if feature.state else ""
            return f"{'A secret door. ' * feature.secret}{held}".strip()
