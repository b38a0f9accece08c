"""A player is asked about a spell that is due, and would now be withheld or wasted."""

from dataclasses import dataclass, replace

from game.battle.battle import Battle
from game.battle.components import SCRIPT, SEGMENTS, Decision, HadPlayer, Lapse, Phase, Question
from game.battle.figure import Figure
from game.battle.orders import CAST, Act, Fallback, FigureOrder, Forfeit, Hold, Refused
from game.battle.state import BattleState
from game.battle.systems import System
from game.content.phrases import listed
from game.content.scenario.scenario import HUMAN
from game.rules import magic
from game.rules.magic.futility import why_futile
from game.rules.order_checks import fighting_figure
from game.rules.segments.targets import by_nearness
from game.rules.segments.timing import due_from, is_same_action, pending_act, pending_acts


@dataclass(frozen=True, slots=True)
class LapsingSpell:
    lapse: Lapse
    why: str
    anyway: Act | None = None  # the order that casts it all the same, if one can


def lapsing_spell(state: BattleState, caster: Figure, act: Act) -> LapsingSpell | None:
    """What is wrong with the spell as things stand, by what the caster's side knows."""
    spell, plan = magic.spell_of(state, caster, act), state.plan(caster)
    targets = magic.targets_of(state, act)
    if act.targets and not targets:
        nearest = _at_nearest_foe(state, caster, act) if spell.aim != "friend" else None
        takes_nearest = plan.asked or state.standing_orders(caster).if_gone is Fallback.NEAREST
        if nearest and takes_nearest and plan.lapse is not Lapse.GONE:
            return lapsing_spell(state, caster, nearest)
        return LapsingSpell(Lapse.GONE, f"{act.targets[0]} is gone", nearest)
    aim = magic.aim(state, caster, spell, targets, act.to)
    if aim.obstacle:
        return LapsingSpell(Lapse.OUT_OF_REACH, aim.obstacle)
    if not aim.area and (switched := [f for f in targets if f.opposes(caster) != (spell.aim == "foes")]):
        return LapsingSpell(Lapse.CHANGED_SIDES, f"{switched[0].name} has changed sides")
    act = replace(act, targets=tuple(each.name for each in targets))
    if not act.reckless and (caught := [f.name for f in aim.friends if f.name not in plan.included]):
        return LapsingSpell(Lapse.FRIENDS, f"it would now catch {listed(caught)}", act)
    return LapsingSpell(Lapse.FUTILE, why, act) if (why := why_futile(state, aim)) else None


def _at_nearest_foe(state: BattleState, caster: Figure, act: Act) -> Act | None:
    spell = magic.spell_of(state, caster, act)
    foes = by_nearness(caster, state.foes(caster))
    foe = next((foe for foe in foes if not magic.aim(state, caster, spell, [foe], None).obstacle), None)
    return replace(act, targets=(foe.name,)) if foe else None


def check_answer(state: BattleState, order: FigureOrder) -> FigureOrder:
    """The segment's moves are over, so the spell can only be aimed again, held or given up."""
    caster = state.figure(order.who)
    match order:
        case Act() if is_same_action(pending_act(state, caster), order):
            return magic.check_order(state, caster, order, [fighting_figure(state, n) for n in order.targets])
        case Hold() if order.until is None or state.clock.segment <= order.until <= SEGMENTS:
            return order
        case Forfeit():
            return order
    raise Refused(f"{caster.name}'s spell is due. Cast it, aim it again, or hold it.")


def note_order(battle: Battle, order: FigureOrder) -> None:
    """An order answers the question. A player who orders a spell knows how things stand, and is not asked."""
    caster = battle.figure(order.who)
    plan = battle.plan(caster)
    if (
        battle.decisions
        and (asked := Decision(caster.side, Question.LAPSING, caster.name)) in battle.decisions
    ):
        battle.decisions.remove(asked)
        plan.lapse = None
    if isinstance(order, Act):
        casts = order.verb is CAST and battle.is_player_controlled(caster)
        plan.lapse = _known_lapse(battle.known_to(caster), caster, order) if casts else None


def _known_lapse(state: BattleState, caster: Figure, act: Act) -> Lapse | None:
    spell, targets = magic.spell_of(state, caster, act), [state.figure(name) for name in act.targets]
    if spell.area or spell.reach(1):
        return lapsing.lapse if (lapsing := lapsing_spell(state, caster, act)) else None
    # The caster walks up to touch, so the distance is no lapse.
    return Lapse.FUTILE if why_futile(state, magic.aim(state, caster, spell, targets, act.to)) else None


class LapsingSpellSystem(System):
    """Asks once the segment's moves are over. With no answer, the spell lapses or waits as the AI's does."""

    phases = (Phase.MOVE,)
    needs = HadPlayer

    def process(self, battle: Battle) -> None:
        if not battle.has_any_player or battle.clock.interrupted:
            return
        for caster, act in pending_acts(battle, CAST):
            plan = battle.plan(caster)
            if battle.clock.segment < due_from(plan.now) or not self._can_ask(battle, caster):
                continue
            lapsing = lapsing_spell(battle.known_to(caster), caster, act)
            if (
                lapsing
                and lapsing.lapse is not plan.lapse
                and self._is_in_doubt(battle, caster, lapsing.lapse)
            ):
                plan.lapse = lapsing.lapse
                plan.asked |= lapsing.lapse is Lapse.GONE
                battle.ask(Decision(caster.side, Question.LAPSING, caster.name))

    def _can_ask(self, battle: Battle, caster: Figure) -> bool:
        """With several players a question needs a handover, so only one who has chosen "ask me" gets it."""
        controls = [side.control for side in battle.sides.values()]
        if SCRIPT in controls or not battle.is_player_controlled(caster):
            return False
        return controls.count(HUMAN) == 1 or battle.standing_orders(caster).if_gone is Fallback.ASK

    def _is_in_doubt(self, battle: Battle, caster: Figure, lapse: Lapse) -> bool:
        movement = battle.movement(caster)
        if lapse is Lapse.GONE:
            return not battle.plan(caster).asked and battle.standing_orders(caster).if_gone is Fallback.ASK
        if lapse is Lapse.OUT_OF_REACH and movement.go:
            return False  # it is on its way
        return (
            not battle.clock.in_surprise or not movement.busy
        )  # a segment of surprise is for moving or acting
