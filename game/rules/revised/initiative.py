"""Initiative under `revised`: rolling each figure's score, and changing an action after the roll."""

from dataclasses import replace

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import NEVER, Decision, Phase, Plan, Question, Timing
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.orders import CHARGE, STRIKE, Act
from game.battle.systems import System
from game.rules.reach import within_blow
from game.rules.revised import timing
from game.rules.segments.accept_orders import commit_plan
from game.rules.segments.targets import ChargeSystem
from game.rules.segments.timing import WEAPON_VERBS, is_same_action, label, pending_act, weapon_of

_FOR_INITIATIVE = RollReason("rolls for initiative")


def schedule(battle: Battle, figure: Figure, act: Act) -> Timing:
    plan, clock = battle.plans[figure.name], battle.clock
    if clock.planner and not plan.early:  # taken back from the AI, too late for a free declaration
        _roll_ahead(battle, figure)
    # A new order ends a hold that was until further orders.
    held = clock.segment if plan.now.held == NEVER else plan.now.held
    if clock.declaring:
        return Timing(act, NEVER, 1, held)
    if figure.status.attacks and not plan.settled.act:  # the rest of the blows that an opening began
        return Timing(act, timing.score(battle, figure, act, initiative_die(battle, figure)), held=held)
    if is_same_action(plan.settled.act, act) or figure.status.attacks:
        return Timing(act, plan.settled.score, plan.settled.ready, held)
    score = timing.changed_score(battle, figure, act, initiative_die(battle, figure))
    if not is_same_action(plan.act, act):
        changed = events.ActionChanged(figure.name, score, plan.die, *_score_terms(battle, figure, act))
        battle.emit(changed, secret_of=figure)
    return Timing(act, score, clock.segment + 1, held)


def _score_terms(battle: Battle, figure: Figure, act: Act) -> tuple[int, str, int]:
    if act.verb in WEAPON_VERBS:
        weapon = weapon_of(figure, act)
        modifier = timing.weapon_modifier(figure, weapon)
        return modifier, weapon.title, timing.speed(weapon) - modifier
    modifier = timing.modifier(battle, figure, act)
    return modifier, label(act), timing.base_speed(battle, figure, act) - modifier


def initiative_die(battle: Battle, figure: Figure) -> int:
    """Rolled on first use, since a charger usually needs none."""
    plan = battle.plans[figure.name]
    plan.die = plan.die or battle.dice.roll(figure.name, "initiative", 6, _FOR_INITIATIVE)
    return plan.die


class RevisedChargeSystem(ChargeSystem):
    def break_off(self, battle: Battle, figure: Figure, act: Act) -> None:
        """The blow needs a score, for which the charger has not yet rolled."""
        super().break_off(battle, figure, act)
        plan, blow = battle.plan(figure), replace(act, verb=STRIKE)
        roll = initiative_die(battle, figure) if not battle.clock.in_surprise else 0
        score = max(timing.score(battle, figure, blow, roll), plan.now.score)
        plan.now = plan.settled = plan.now.with_score(score)
        if roll:
            rolled = events.InitiativeRolled(
                figure.name, roll, plan.now.score, *_score_terms(battle, figure, blow)
            )
            battle.emit(rolled, secret_of=figure)


def _roll(battle: Battle, figure: Figure) -> None:
    plan = battle.plans[figure.name]
    act = plan.now.act
    rolls = not battle.clock.in_surprise and not (act and act.verb is CHARGE)
    roll = initiative_die(battle, figure) if rolls else 1
    if act:
        plan.now = plan.now.with_score(timing.score(battle, figure, act, roll))
    if rolls:
        score, terms = (plan.now.score, _score_terms(battle, figure, act)) if act else (roll, (0, None, 0))
        battle.emit(events.InitiativeRolled(figure.name, roll, score, *terms), secret_of=figure)


def _roll_ahead(battle: Battle, figure: Figure) -> None:
    battle.plan(figure).early = True
    _roll(battle, figure)
    commit_plan(battle.plan(figure))


def roll_early(battle: Battle, side: str) -> bool:
    """Nothing shows until everyone has declared. The segments of surprise have no dice."""
    figures = [each for each in battle.figures if each.side == side and each.able and battle.clock.round]
    for figure in filter(battle.is_player_controlled, figures):  # the AI has yet to declare for the others
        _roll_ahead(battle, figure)
    return bool(figures)


class RevisedInitiativeSystem(System):
    phases = (Phase.ROLL,)

    def process(self, battle: Battle) -> None:
        for figure, plan in battle.fighting(Plan):
            if not (figure.status.helpless or plan.early):
                _roll(battle, figure)


class PlanningSystem(System):
    """Asks each player to plan once the scores are known, unless all its figures are in plain melee."""

    phases = (Phase.ROLL,)

    def process(self, battle: Battle) -> None:
        for figure in battle.figures if not battle.clock.in_surprise and battle.has_any_player else ():
            commanded = figure.able and not figure.fleeing and battle.is_player_controlled(figure)
            if not commanded or battle.plan(figure).early or self._is_trading_blows(battle, figure):
                continue
            # With an empty track there is nothing to plan around.
            if any(pending_act(battle, each) for each in battle.known_to(figure).figures):
                battle.ask(Decision(figure.side, Question.PLAN))

    def _is_trading_blows(self, battle: Battle, figure: Figure) -> bool:
        act, go = battle.plan(figure).act, battle.movement(figure).go
        if act and act.guards and figure.guarding:
            return True  # its score is always the last
        if not act or act.verb is not STRIKE or not act.targets or (go and go.target != act.targets[0]):
            return False
        target = battle.known_to(figure).figure(act.targets[0])
        return within_blow(battle, figure, target, weapon_of(figure, act))
