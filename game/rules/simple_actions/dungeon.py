"""Searching, listening and hiding, and the work on locks, traps and chests. All but looting take a roll."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from math import inf

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import (
    Attempt,
    ChestState,
    DoorState,
    Feature,
    FeatureKind,
    FeatureState,
    Listens,
    State,
)
from game.battle.events import Check
from game.battle.figure import Figure
from game.battle.orders import Act, ObsoleteOrder, Refused, Verb
from game.battle.state import BattleState
from game.board.connections import connections_of
from game.board.geometry import DIAGONAL, around, distance
from game.board.hearing import sound_distances
from game.board.layout import Square
from game.rules import surprise
from game.rules.dungeon import doors, finding, rousing, skills, stealth, treasure
from game.rules.exchange import Exchange
from game.rules.held_doors import HELD, hold_on, is_held_against
from game.rules.magic import zones
from game.rules.routes import door_sides
from game.rules.simple_actions.base import SIMPLE_ACTIONS, SimpleAction, target_of

MAX_LISTENS = 3  # by one figure at one door
_LISTENING_RANGE = 50  # feet beyond the door


def door_feature(state: BattleState, door: int) -> Feature:
    """What is known of a door, which may be nothing."""
    blank = Feature(FeatureKind.DOOR, door, min(door_sides(state, door)))
    return state.features.get((FeatureKind.DOOR, door), blank)


def feature_at(state: BattleState, kind: FeatureKind, at: Square | None) -> Feature | None:
    return next((each for each in state.features.values() if each.kind is kind and each.at == at), None)


def _shut_doors(state: BattleState) -> list[Feature]:
    doors = enumerate(state.board.layout.doors)
    return [door_feature(state, i) for i, door in doors if door.edges and i not in state.board.open_doors]


def _known(state: BattleState, kind: FeatureKind, *states: State) -> list[Feature]:
    return [each for each in state.features.values() if each.kind is kind and each.state in states]


def _nearest(state: BattleState, figure: Figure, act: Act, choices: Sequence[Feature], what: str) -> Feature:
    """The one that the order names, or else the nearest to its square, or to the figure."""
    here = act.to or figure.at

    def feet(each: Feature) -> tuple[float, bool]:
        is_door = each.kind is FeatureKind.DOOR
        return min(
            distance(here, at) for at in (door_sides(state, each.number) if is_door else (each.at,))
        ), is_door

    named = [
        each
        for each in choices
        if act.door is None or (each.kind, each.number) == (FeatureKind.DOOR, act.door)
    ]
    found = min(named, key=feet, default=None)
    if not found or feet(found)[0] > (DIAGONAL if act.to and act.door is None else inf):
        raise ObsoleteOrder(f"There is no {what} {'there' if act.to else 'in sight'}.")
    return found


def _aimed(act: Act, feature: Feature) -> Act:
    door = feature.number if feature.kind is FeatureKind.DOOR else None
    return Act(act.who, act.verb, to=feature.at, why=act.why, door=door)


def _lock_of(state: BattleState, figure: Figure, act: Act) -> Feature:
    chests = _known(state, FeatureKind.CHEST, State.FREE, State.LOCKED)
    return _nearest(state, figure, act, _shut_doors(state) + chests, "shut door or chest")


def _state_of(battle: Battle, act: Act) -> DoorState | ChestState:
    if act.door is not None:
        return battle.dungeon.doors[act.door]
    return next(
        each for each in battle.dungeon.chests if battle.scenario.features.chests[each.number].at == act.to
    )


def note_attempt(battle: Battle, figure: Figure, state: FeatureState, verb: Verb) -> None:
    state.attempts += (Attempt(figure.identity.team, figure.name, verb),)
    discoveries.update(battle)


class DungeonAction(SimpleAction, registers=False):
    """These are the simple actions that every rule set has."""

    speed = 5

    def place(self, state: BattleState, act: Act) -> Sequence[Square]:
        if act.door is not None:
            return sorted(door_sides(state, act.door))
        return (act.to,) if act.to else super().place(state, act)

    def chance(self, state: BattleState, figure: Figure, act: Act) -> skills.Chance | None:
        """As far as the figure's team can tell. The order must have passed `check`."""
        return None

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        """It comes after the blows of the same moment, since it may open a door or spring a trap."""
        exchange.defer_last(partial(self._carry_out_if_able, exchange.battle, figure, act))

    def _carry_out_if_able(self, battle: Battle, figure: Figure, act: Act) -> None:
        if figure.able and figure.health.hp > 0 and not self.obstacle(battle.known_to(figure), figure, act):
            self.carry_out(battle, figure, act)

    @abstractmethod
    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None: ...


def _thing(act: Act) -> str:
    return "chest" if act.door is None else "door"


class Search(DungeonAction):
    verb = Verb.SEARCH
    about = "It looks for traps and secret doors within 10 ft, with one roll for each in ten rounds."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        board, to = state.board, act.to
        if to and board.solid(to):  # a wall may be named
            floor = (at for at in around(to, 1) if not board.solid(at))
            if not (to := min(floor, key=partial(distance, figure.at), default=None)):
                raise Refused("There is only rock there.")
        return Act(act.who, act.verb, to=to, why=act.why)

    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None:
        finding.search(battle, figure, act.to or figure.at)

    def words(self, act: Act) -> str:
        return "search for traps and secret doors"


def _listens(state: BattleState, figure: Figure) -> dict[int, int]:
    listens = state.get(figure, Listens)
    return listens.counts if listens else {}


class Listen(DungeonAction):
    verb = Verb.LISTEN
    about = "What is heard cannot surprise the party. Silence proves nothing, and each has three tries."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        door = _nearest(state, figure, act, _shut_doors(state), "shut door")
        if _listens(state, figure).get(door.number, 0) >= MAX_LISTENS:
            raise ObsoleteOrder(f"{figure.name} has listened there three times.")
        return _aimed(act, door)

    def chance(self, state: BattleState, figure: Figure, act: Act) -> skills.Chance:
        return skills.hearing(figure)

    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None:
        """The undead, and things with no mind, make no sound."""
        assert act.door is not None
        board = battle.board.bare
        far_side = max(
            door_sides(battle, act.door), key=lambda at: (not board.solid(at), distance(figure.at, at))
        )
        near, parts = sound_distances(board, far_side, _LISTENING_RANGE), connections_of(board)
        foes = (f for f in battle.foes(figure) if f.at in near and parts.connected(f.at, far_side))
        noisy = [f for f in foes if "undead" not in f.profile.traits and not f.profile.temperament.mindless]
        heard = skills.roll(battle, figure, Check.LISTEN, skills.hearing(figure), hidden=True) and bool(noisy)
        battle.emit(events.Listened(figure.name, act.door, heard), secret_of=figure)
        for foe in noisy if heard else ():
            stealth.warn_party(battle, figure, foe)
        counts = _listens(battle, figure)
        battle.add(figure, Listens({**counts, act.door: counts.get(act.door, 0) + 1}))

    def words(self, act: Act) -> str:
        return "listen at the door"


class Hide(DungeonAction):
    verb = Verb.HIDE
    about = "A hidden thief is unseen until it attacks, or moves other than as a scout."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        if why := stealth.why_cannot_hide(state, figure):
            raise (ObsoleteOrder if skills.thief_skill(figure, "hide") else Refused)(why)
        return Act(act.who, act.verb, why=act.why)

    def chance(self, state: BattleState, figure: Figure, act: Act) -> skills.Chance | None:
        return skills.thief_skill(figure, "hide")

    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None:
        if (chance := self.chance(battle, figure, act)) and skills.roll(battle, figure, Check.HIDE, chance):
            stealth.hide(battle, figure)

    def words(self, act: Act) -> str:
        return "hide in the shadows"


def _check_thief(figure: Figure, what: str) -> None:
    if not skills.thief_skill(figure, "locks"):
        raise Refused(f"{figure.name} cannot {what}: that takes a thief in light armour.")


class Pick(DungeonAction):
    verb = Verb.PICK
    about = "It makes no noise. A thief has one try at each lock."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        _check_thief(figure, "pick a lock")
        lock = _lock_of(state, figure, act)
        if lock.state in (State.BARRED, State.STUCK):
            raise ObsoleteOrder(f"That door is {lock.state}, and picking will not help.")
        if lock.tries(figure.name, self.verb):
            raise ObsoleteOrder(f"{figure.name} has had its try at that lock.")
        return _aimed(act, lock)

    def chance(self, state: BattleState, figure: Figure, act: Act) -> skills.Chance | None:
        return skills.thief_skill(figure, "locks")

    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None:
        state, chance = _state_of(battle, act), self.chance(battle, figure, act)
        assert chance and act.to
        if state.state is State.LOCKED:
            state.locked = not skills.roll(battle, figure, Check.PICK, chance, act.to, act.door)
            state.attempts += (Attempt(figure.identity.team, figure.name, self.verb),)
            doors.note_tried(battle, figure, state)
        elif state.state:
            doors.report_fastened(battle, figure, state, act.to)
        else:
            battle.emit(events.ActionHeld(figure.name, f"the {_thing(act)} is not locked"), secret_of=figure)

    def words(self, act: Act) -> str:
        return f"pick the {_thing(act)}'s lock"


def _is_held(state: BattleState, figure: Figure, lock: Feature) -> bool:
    return lock.kind is FeatureKind.DOOR and is_held_against(state, lock.number, figure)


class ForceOpen(DungeonAction):
    verb = Verb.FORCE
    about = "Each try is heard 60 ft away. A figure can try again, unless the door is barred."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        lock = _lock_of(state, figure, act)
        if _is_held(state, figure, lock) and not skills.breaking_a_hold(figure):
            raise ObsoleteOrder(HELD)
        if lock.state is State.BARRED and lock.tries(figure.name, self.verb):
            raise ObsoleteOrder(f"{figure.name} has had its try at that bar.")
        if not skills.forcing(figure, lock.state).needed:
            raise ObsoleteOrder(f"{figure.name} is too weak to break a bar.")
        return _aimed(act, lock)

    def chance(self, state: BattleState, figure: Figure, act: Act) -> skills.Chance:
        lock = _lock_of(state, figure, act)
        return (_is_held(state, figure, lock) and skills.breaking_a_hold(figure)) or skills.forcing(
            figure, lock.state
        )

    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None:
        """What turns out not to be held simply opens."""
        state = _state_of(battle, act)
        assert act.to
        if act.door is not None:
            doors.lift_bar(battle, figure, act.door)
        held, hold = state.state, None if act.door is None else hold_on(battle, act.door)
        if held or hold:
            chance = (hold and skills.breaking_a_hold(figure)) or skills.forcing(figure, held)
            broken = skills.roll(battle, figure, Check.FORCE, chance, act.to, act.door)
            rousing.make_noise(
                battle, figure.at, rousing.FORCING_NOISE, f"it heard a {_thing(act)} being forced"
            )
            if not broken:
                surprise.rule_out(battle, figure)
                state.attempts += (Attempt(figure.identity.team, figure.name, self.verb),) * (
                    held is State.BARRED
                )
                doors.note_tried(battle, figure, state)
                return
        if hold:
            zones.remove(battle, hold)
        if isinstance(state, DoorState):
            doors.swing(battle, figure, state.number, True)
        else:
            state.locked = False
            treasure.loot_chest(battle, figure, state)

    def words(self, act: Act) -> str:
        return f"force the {_thing(act)}"


class Disarm(DungeonAction):
    verb = Verb.DISARM
    about = "A thief has one try at each trap. A failure leaves it as it was."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        _check_thief(figure, "disarm a trap")
        trap = _nearest(state, figure, act, _known(state, FeatureKind.TRAP, State.ARMED), "armed trap known")
        if trap.tries(figure.name, self.verb):
            raise ObsoleteOrder(f"{figure.name} has had its try at that trap.")
        return _aimed(act, trap)

    def chance(self, state: BattleState, figure: Figure, act: Act) -> skills.Chance | None:
        return skills.thief_skill(figure, "locks")

    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None:
        trap, chance = (
            feature_at(battle.known_to(figure), FeatureKind.TRAP, act.to),
            self.chance(battle, figure, act),
        )
        assert trap and chance
        state = battle.dungeon.traps[trap.number]
        if (
            skills.roll(battle, figure, Check.DISARM, chance, act.to, own_team=True)
            and state.state is State.ARMED
        ):
            state.state = State.DISARMED
        note_attempt(battle, figure, state, self.verb)

    def words(self, act: Act) -> str:
        return "disarm the trap"


class Loot(DungeonAction):
    verb, speed = Verb.LOOT, 3
    about = "It takes the gold, and whatever else is worth having. A key is used if one fits."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        foes = treasure.lootable(state, figure)
        if act.targets:
            if (body := target_of(state, act)) not in foes:
                raise ObsoleteOrder(f"{body.name} is not a beaten foe that has yet to be searched.")
            return Act(act.who, act.verb, act.targets, why=act.why)
        chests = _known(state, FeatureKind.CHEST, State.FREE, State.LOCKED)
        feet = partial(distance, act.to or figure.at)
        nearest = min(foes, key=lambda each: feet(each.at), default=None)
        is_meant = nearest and (not act.to or feet(nearest.at) <= DIAGONAL)
        if nearest and is_meant and all(feet(nearest.at) < feet(each.at) for each in chests):
            return Act(act.who, act.verb, (nearest.name,), why=act.why)
        return _aimed(act, _nearest(state, figure, act, chests, "chest or beaten foe to loot"))

    def carry_out(self, battle: Battle, figure: Figure, act: Act) -> None:
        if act.targets:
            treasure.loot_figure(battle, figure, battle.figure(act.targets[0]))
        elif isinstance(state := _state_of(battle, act), ChestState):
            treasure.loot_chest(battle, figure, state)

    def words(self, act: Act) -> str:
        return f"loot {act.targets[0] if act.targets else 'the chest'}"


DUNGEON_ACTIONS = {verb: each for verb, each in SIMPLE_ACTIONS.items() if isinstance(each, DungeonAction)}
