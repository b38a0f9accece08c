"""What a click would mean: the orders that it would give to each selected figure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.battle.components import Phase
from game.battle.figure import Figure
from game.battle.orders import SHOVE_OR_TRIP, Act, FigureOrder, Forfeit, Go, Halt, Order, Refused, Verb
from game.battle.view import View
from game.board.layout import Square
from game.content.catalogue.records import Spell, Weapon
from game.rules import magic, reach
from game.rules.attack import Attack, out_of_reach
from game.rules.magic.aiming import is_best_aimed_at_a_place
from game.rules.player_paths import with_way
from game.rules.routes import is_vacant
from game.rules.second_rank import melee_weapons, weapon_against
from game.rules.segments.timing import can_be_spoiled, pending_act
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.rules.weapon_immunity import immunity_reason
from game.window.screens.battle.control import dungeon_orders
from game.window.screens.battle.control.simple_action_orders import simple_action_for, walk_beside


@dataclass(frozen=True, slots=True)
class MouseTarget:
    """What the mouse is on."""

    square: Square
    figure: str | None = None
    door: int | None = None


@dataclass(frozen=True, slots=True)
class OrderMode:
    """The kind of order that the player has picked. With none, a click gives the obvious one."""

    verb: Verb | None  # None is a move
    using: str | None = None
    backing: bool = False
    protects: bool = False  # with a strike: guard beside a friend

    @property
    def aims_at_friends(self) -> bool:
        return self.verb is Verb.CAST or self.protects


@dataclass(frozen=True, slots=True)
class Intent:
    who: str
    act: Act | None = None
    go: Go | None = None
    first: FigureOrder | None = None  # an earlier order to take back
    refusal: str | None = None

    @classmethod
    def of(cls, who: str, orders: Sequence[Order]) -> "Intent":
        """The last action and the first move among the orders."""
        act = next((each for each in reversed(orders) if isinstance(each, Act)), None)
        return cls(who, act, next((each for each in orders if isinstance(each, Go)), None))

    @property
    def orders(self) -> list[FigureOrder]:
        return [order for order in (self.first, self.act, self.go) if order]


def intent_for(view: View, figure: Figure, at: MouseTarget, mode: OrderMode | None, adding: bool) -> Intent:
    """With `adding`, the figure keeps its present targets and gains this one."""
    target = view.figure(at.figure) if at.figure else None
    if target and target.lingers and (intent := _fallen_intent(view, figure, target, mode)):
        return intent
    target = target if target and target.fighting else None
    foe = target if target and target.opposes(figure) else None
    if not (mode or target or figure.status.spent) and (
        work := dungeon_orders.work_at(view, figure, at.square, at.door)
    ):
        return simple_action_intent(view, work)
    if (
        mode
        and mode.verb is Verb.SHOVE
        and not target
        and (shove := dungeon_orders.shove_into(view, figure, at.square))
    ):
        return _checked(view, Intent(figure.name, *shove))
    if mode is None and foe:
        mode = _default_mode(view, figure, foe, adding)
    if mode is None or mode.verb is None:
        return _checked(view, _move_intent(view, figure, at, foe, bool(mode and mode.backing)))
    if mode.protects:
        if not target or foe or target is figure:
            return Intent(figure.name, refusal="Pick a friend to protect.")
        return _checked(view, Intent(figure.name, Act(figure.name, mode.verb, guards=True, ward=target.name)))
    if mode.verb is not Verb.CAST and not foe:
        return Intent(figure.name, refusal="Pick a foe.")
    targets: tuple[str, ...] = (target.name,) if target else ()
    if (
        adding
        and (old := pending_act(view, figure))
        and old.verb is mode.verb
        and old.verb not in SHOVE_OR_TRIP
    ):
        targets = old.targets + targets
    if mode.verb is Verb.CAST and not target and _spell(view, figure, mode.using).aim == "friend":
        return Intent(figure.name, refusal="Pick a friend, or the caster.")
    using = mode.using
    if foe and mode.verb is Verb.STRIKE and not using and view.clock.declaring and not adding:
        using = _striking_weapon(view, figure, foe).title
    if target and mode.verb is Verb.CAST and is_best_aimed_at_a_place(view, _spell(view, figure, using)):
        return _checked(view, _action_intent(view, figure, Act(figure.name, Verb.CAST, (), using, target.at)))
    act = Act(figure.name, mode.verb, targets, using, None if target else at.square)
    return _checked(view, _action_intent(view, figure, act))


def _fallen_intent(view: View, figure: Figure, fallen: Figure, mode: OrderMode | None) -> Intent | None:
    """None if the click means only the square where it lies."""
    if (
        mode
        and mode.verb is Verb.CAST
        and magic.can_target(spell := _spell(view, figure, mode.using), fallen)
    ):
        act = Act(figure.name, Verb.CAST, (fallen.name,), spell.name)
        walks = not spell.reach(1) and not spell.area and not forbids_move(view, figure, act)
        walks = walks and view.clock.phase is not Phase.ACT
        return _checked(
            view, Intent(figure.name, act, walk_beside(view, figure, fallen.squares) if walks else None)
        )
    is_cast = mode and mode.verb is Verb.CAST and not fallen.opposes(figure)
    if mode and is_cast and _spell(view, figure, mode.using).aim == "friend":
        return Intent(figure.name, refusal=f"{fallen.name} is out of the fight, and this cannot change that.")
    if mode and mode.verb is Verb.STRIKE and fallen.opposes(figure):
        return simple_action_intent(view, Act(figure.name, Verb.FINISH, (fallen.name,)))
    simple_action = None if mode or figure.status.spent else simple_action_for(figure, fallen)
    return simple_action_intent(view, simple_action) if simple_action else None


def simple_action_intent(view: View, act: Act) -> Intent:
    """The simple action, with the walk that brings the figure to it."""
    figure = view.figure(act.who)
    if refusal := view.refusal(act):
        return Intent(act.who, refusal=refusal)
    place = SIMPLE_ACTIONS[act.verb].place(view, act)
    go, old = walk_beside(view, figure, place), pending_act(view, figure)
    stays = (
        place
        and not go
        and view.movement(figure).go
        and figure.steady
        and not forbids_move(view, figure, old)
    )
    return _checked(view, Intent(act.who, act, go, Halt(act.who) if stays else None))


def kept_back(view: View, intent: Intent) -> Intent:
    """A group's attack leaves out one who keeps back, if it would have to walk or charge into melee."""
    figure, act, go = view.figure(intent.who), intent.act, intent.go
    closes = act and (
        act.verb is Verb.CHARGE or (go and go.target and view.figure(go.target).opposes(figure))
    )
    if closes and figure.profile.temperament.keeps_back:
        return Intent(
            figure.name, refusal=f"{figure.name} keeps back, and goes into melee only if ordered alone."
        )
    return intent


def _spell(view: View, figure: Figure, name: str | None) -> Spell:
    return next(spell for spell in view.spells(figure) if spell.name == name)


def _default_mode(view: View, figure: Figure, foe: Figure, adding: bool) -> OrderMode:
    old, held = pending_act(view, figure), figure.gear.in_hand
    if figure.status.spent:
        return OrderMode(None)
    # Once the dice are rolled only a new target is free, so the figure keeps to what it is doing.
    committed = old and (adding or not view.clock.declaring or old.verb is Verb.PSIONIC)
    if old and committed and old.verb not in (Verb.SET, Verb.RALLY, Verb.PARRY):
        if old.verb is Verb.CAST:
            if _spell(view, figure, old.using).aim in ("foes", "area"):
                return OrderMode(old.verb, old.using)
        elif old.verb is not Verb.SHOOT or not reach.touched_by_foe(view, figure):
            return OrderMode(old.verb, old.using)
    if not reach.engaged_with(view, figure):
        for spell in view.spells(figure) if figure.profile.temperament.keeps_back else ():
            is_missile_spell = (
                spell.used_as == "spell" and magic.kind_of(spell.effects[0]).any_number_of_targets
            )
            if is_missile_spell and not magic.aim(view, figure, spell, [foe], None).obstacle:
                return OrderMode(Verb.CAST, spell.name)
        bow = reach.missile_weapon(figure)
        prefers = bow and not bow.melee and (not held.melee or figure.profile.temperament.shoots)
        if bow and prefers and not out_of_reach(view, Attack(figure, foe, bow, shot=True)):
            return OrderMode(Verb.SHOOT, bow.title)
    return OrderMode(Verb.STRIKE, _striking_weapon(view, figure, foe).title)


def _striking_weapon(view: View, figure: Figure, foe: Figure) -> Weapon:
    """The usual weapon against this foe, or a long one if only the second rank is free."""
    usual = weapon_against(view, figure, foe)
    long = [w for w in melee_weapons(figure) if w.length >= reach.LONG_WEAPON > usual.length]
    long = [weapon for weapon in long if not immunity_reason(figure, foe, weapon)]

    def arrives(weapon: Weapon) -> bool:
        end = (figure.at, *with_way(view, Go(figure.name, target=foe.name), weapon).way)[-1]
        return is_vacant(view, figure, end) and reach.within_blow(view, figure, foe, weapon, end)

    return next(filter(arrives, [usual, *long]), usual) if long else usual


def _action_intent(view: View, figure: Figure, act: Act) -> Intent:
    """The action, with the move that brings a blow or a touch to its target."""
    name, go = figure.name, view.movement(figure).go
    target, old = view.figure(act.targets[0]) if act.targets else None, pending_act(view, figure)
    if target and target is not figure and figure.steady and figure.rate:
        weapon = None
        if act.verb is Verb.SHOVE:
            too_far = not reach.in_contact(view, figure, target)
        elif act.verb in (Verb.STRIKE, Verb.TRIP):
            using = act.using or (old.using if old and old.verb is act.verb else None)
            weapon = figure.profile.weapon(using) if using else reach.melee_weapon(figure)
            too_far = not reach.within_blow(view, figure, target, weapon)
        else:
            spell = _spell(view, figure, act.using) if act.verb is Verb.CAST else None
            touch = spell and spell.aim in ("friend", "foes") and not spell.reach(1)
            may_walk = bool(touch) and not forbids_move(view, figure, act)
            may_walk = may_walk and view.clock.phase is not Phase.ACT  # then the segment's moves are over
            too_far = may_walk and not reach.in_contact(view, figure, target)
        if too_far:
            return Intent(name, act, with_way(view, Go(name, target=target.name), weapon))
    # A move towards the previous target is now pointless. A move to a chosen square is kept.
    stale = go and go.target and figure.steady and not (old and old.verb is Verb.CHARGE)
    stale = stale and view.clock.phase is not Phase.ACT
    return Intent(name, act, first=Halt(name) if stale else None)


def forbids_move(view: View, figure: Figure, act: Act | None) -> bool:
    """Whether the action rules out a separate move."""
    still = view.rules.casters_cannot_move and can_be_spoiled(view, figure, act)
    return still or bool(act and (act.ward or act.verb in (Verb.CHARGE, Verb.SET)))


def _move_intent(view: View, figure: Figure, at: MouseTarget, foe: Figure | None, backing: bool) -> Intent:
    first = Forfeit(figure.name) if forbids_move(view, figure, pending_act(view, figure)) else None
    return Intent(figure.name, go=replace(move_order(view, figure, at, foe), backing=backing), first=first)


def move_order(view: View, figure: Figure, at: MouseTarget, foe: Figure | None) -> Go:
    name, layout = figure.name, view.board.layout
    if foe:
        return with_way(view, Go(name, target=foe.name))
    if at.door is not None:
        return with_way(view, Go(name, door=at.door, shut=at.door in view.board.open_doors))
    x, y = at.square
    nearest = max(0, min(layout.width - 1, x)), max(0, min(layout.height - 1, y))
    return with_way(view, Go(name, to=nearest, leave=not layout.contains(at.square)))


def _checked(view: View, intent: Intent) -> Intent:
    """Fill in the action's weapon, or say why the orders would be refused."""
    figure = view.figure(intent.who)
    immobile = forbids_move(view, figure, pending_act(view, figure))  # until `intent.first` frees it
    try:
        act = view.rules.check(view, intent.act) if intent.act else None
        if intent.go and not immobile:
            view.rules.check(view, intent.go)
        elif intent.go and intent.go.to and view.board.solid(intent.go.to):
            raise Refused("Nobody can stand there.")
    except Refused as refused:
        return Intent(intent.who, refusal=str(refused))
    return replace(intent, act=act) if isinstance(act, Act) else intent
