"""What a party would give up by leaving now."""

from collections.abc import Iterator, Sequence

from game.battle.components import FeatureKind, Party, State
from game.battle.figure import Figure
from game.battle.view import View
from game.content.phrases import counted, some_listed
from game.content.scenario.goals import GoalKind
from game.rules.carrying import fallen_friends, safe_to_fetch
from game.rules.dungeon.treasure import gold_of


def gold_in_hand(view: View, team: str) -> int:
    """What the team's figures carry, with those that have escaped. Only for a team whose secrets are seen."""
    own = (each for each in view.figures if each.identity.team == team and (each.fighting or each.escaped))
    return sum(gold_of(view, each) for each in own if view.sees_secrets_of(each))


def leaving_warnings(view: View, party: Party, file: Sequence[Figure]) -> Iterator[str]:
    """Whether unseen foes or treasure remain is not known, so none of these depends on it."""
    team = file[0].identity.team
    escapes = (each for each in view.objectives if each.team == team and each.goal.aim is GoalKind.ESCAPE)
    escape = next(escapes, None)
    if not escape and not party.victorious:
        yield "The foe is not beaten, so to leave now is to give up the battle."
    if escape and (gold := gold_in_hand(view, team)) < escape.goal.gold:
        yield f"The party has {gold:,} of the {escape.goal.gold:,} gold needed, so to leave now will not win."
    must_escape = escape and (escape.goal.gold or not party.victorious)
    if escape and must_escape and view.progress(escape) + len(file) < escape.goal.figures:
        yield f"{counted(escape.goal.figures, 'figure')} must escape, and only {len(file)} can go."
    stranded = [each.name for each in view.figures if each.side == party.side and each.fighting]
    stranded = [name for name in stranded if view.figure(name) not in file]
    fetched = safe_to_fetch(view, file[0])
    stranded += [f.name for f in fallen_friends(view, file[0]) if f.life and not (f.carrier or f in fetched)]
    if stranded and not party.victorious:
        yield f"{some_listed(stranded)} would be left behind."
    chests = (each for each in view.features.values() if each.kind is FeatureKind.CHEST)
    if unopened := sum(each.state is not State.EMPTY for each in chests):
        yield f"The party would leave {counted(unopened, 'chest')} unopened."
