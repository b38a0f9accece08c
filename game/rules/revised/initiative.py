"""Rolling for scores, changing one's mind, and what others can see of either."""

from dataclasses import replace

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import NEVER, Decision, Phase, Question, Timing
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Forfeit, Go, Halt, Hold, Verb
from game.battle.ruleset import Rule
from game.rules import magic, state
from game.rules.reach import within_blow
from game.rules.revised import timing
from game.rules.revised.timing import WEAPON_VERBS, pending


def accept(battle: Battle, order: FigureOrder) -> None:
    figure = battle.figure(order.who)
    plan, march = battle.plan(figure), battle.march(figure)
    gives_up_charge = isinstance(order, Forfeit) or (isinstance(order, Act) and order.verb is not Verb.CHARGE)
    if gives_up_charge and (old := pending(battle, figure)) and old.verb is Verb.CHARGE:
        state.send(march, None)
    match order:
        case Act():
            _take_up(battle, figure, order)
        case Go():
            state.send(march, order)
        case Halt():
            state.send(march, None)
        case Forfeit():
            plan.now = Timing()
        case Hold():
            plan.now.held = order.until or NEVER


def _take_up(battle: Battle, figure: Figure, act: Act) -> None:
    plan, clock = battle.plan(figure), battle.clock
    # A new order ends a hold that was until further orders.
    held = clock.segment if plan.now.held == NEVER else plan.now.held
    if clock.declaring:
        plan.now = Timing(act, held=held)
    elif timing.is_new_target_only(plan.settled.act, act) or figure.status.attacks:
        plan.now = replace(plan.settled, act=act, held=held)
        if figure.status.attacks and not plan.settled.act:  # the rest of the blows that an opening began
            plan.now.score = timing.score(battle, figure, act, die(battle, figure))
    else:
        repeated = timing.is_new_target_only(plan.act, act)
        score = timing.changed_score(battle, figure, act, die(battle, figure))
        plan.now = Timing(act, score, clock.segment + 1, held)
        if not repeated:
            changed = events.Changed(figure.name, score, plan.die, *_sum(battle, figure, act))
            battle.emit(changed, secret_of=figure)
    plan.asked = False
    if act.verb is Verb.CHARGE:
        if not figure.status.charging:
            state.send(battle.march(figure), None)  # a walk toward the same foe may not be a clear run
        state.send(battle.march(figure), Go(figure.name, target=act.targets[0], why=act.why))
    elif act.verb is Verb.SET:
        state.send(battle.march(figure), None)
    elif act.verb is Verb.CAST:
        targets = [battle.figure(name) for name in act.targets]
        aim = magic.aim(battle, figure, magic.spell_of(battle, figure, act), targets, act.to)
        plan.included = tuple(friend.name for friend in aim.friends)


def label(act: Act) -> str:
    return act.using or act.verb.value


def _sum(battle: Battle, figure: Figure, act: Act) -> tuple[int, str, int]:
    return timing.modifier(battle, figure, act), label(act), timing.quickened(battle, figure, act)


def die(battle: Battle, figure: Figure) -> int:
    """A charger has none, unless it turns out to need one."""
    plan = battle.plan(figure)
    plan.die = plan.die or battle.dice.roll(figure.name, "initiative", 6)
    return plan.die


def break_off_charge(battle: Battle, figure: Figure, act: Act) -> None:
    """With no run left to make, it walks on and strikes on a score like anyone else."""
    plan, blow = battle.plan(figure), replace(act, verb=Verb.STRIKE)
    roll = die(battle, figure) if battle.clock.round else 0
    plan.now = replace(
        plan.now, act=blow, score=max(timing.score(battle, figure, blow, roll), plan.now.score)
    )
    plan.settled = replace(plan.now)
    state.show_charging(battle, figure, False)
    if roll:
        rolled = events.Initiative(figure.name, roll, plan.now.score, *_sum(battle, figure, blow))
        battle.emit(rolled, secret_of=figure)


class Initiative(Rule):
    phases = (Phase.ROLL,)

    def apply(self, battle: Battle) -> None:
        for figure in battle.figures:
            if figure.able:
                self._roll(battle, figure)

    def _roll(self, battle: Battle, figure: Figure) -> None:
        plan = battle.plan(figure)
        act = plan.act
        rolls = battle.clock.round > 0 and not (act and act.verb is Verb.CHARGE)
        roll = die(battle, figure) if rolls else 1
        if act:
            plan.now.score = timing.score(battle, figure, act, roll)
        if rolls:
            score, sum_ = (plan.now.score, _sum(battle, figure, act)) if act else (roll, (0, None, 0))
            battle.emit(events.Initiative(figure.name, roll, score, *sum_), secret_of=figure)


class Readiness(Rule):
    """Orders become final, and weapons, spells and charges show."""

    phases = (Phase.ROLL, Phase.MOVE)

    def apply(self, battle: Battle) -> None:
        if battle.clock.interrupted:
            return
        for figure in battle.figures:
            if figure.able and not figure.status.spent:
                self._ready(battle, figure)

    def _ready(self, battle: Battle, figure: Figure) -> None:
        plan = battle.plan(figure)
        act = plan.act
        verb = act.verb if act else None
        if plan.now != plan.settled:
            if not act or not timing.is_new_target_only(plan.settled.act, act):
                plan.progress = 0
            plan.settled = replace(plan.now)
            if act and verb in WEAPON_VERBS:
                state.draw(battle, figure, timing.weapon_of(figure, act))
            state.show_casting(battle, figure, verb is Verb.CAST)
        if battle.clock.phase is Phase.MOVE:
            state.show_charging(battle, figure, verb is Verb.CHARGE)
            if verb is Verb.CHARGE:
                figure.status.charged_in = battle.clock.round


class Planning(Rule):
    """The tactics happen once the scores are known, so a player is asked, unless it is all plain melee."""

    phases = (Phase.ROLL,)

    def apply(self, battle: Battle) -> None:
        if not battle.clock.round or not any(pending(battle, figure) for figure in battle.figures):
            return  # the track is empty, so there is nothing to plan around
        for figure in battle.figures:
            commanded = figure.able and not figure.fleeing and battle.played_by_hand(figure)
            if commanded and not self._trading_blows(battle, figure):
                battle.ask(Decision(figure.side, Question.PLAN))

    def _trading_blows(self, battle: Battle, figure: Figure) -> bool:
        act, go = battle.plan(figure).act, battle.march(figure).go
        if not act or act.verb is not Verb.STRIKE or not act.targets or (go and go.target != act.targets[0]):
            return False
        return within_blow(battle, figure, battle.figure(act.targets[0]), timing.weapon_of(figure, act))
