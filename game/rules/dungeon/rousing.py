"""Waking the groups that wait in a lair or lie asleep."""

from collections.abc import Sequence

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import SLEEPING, Group, Lair, Phase, Runner, Undisturbed
from game.battle.figure import Figure
from game.battle.systems import System
from game.board.geometry import distance
from game.board.hearing import sound_distances
from game.board.layout import Square
from game.board.paths import shortest_path
from game.rules import mutations
from game.rules.dungeon import stealth
from game.rules.dungeon.doors import dwells
from game.rules.reach import in_contact, sees

# How far each is heard, in feet.
FIGHT_NOISE, FORCING_NOISE, ALARM_NOISE, SHOUT = 60, 60, 200, 40
SLEEP_MUFFLING = 20  # feet that are taken off for a sleeper
SIGHT_RANGE = 120  # feet
MAX_QUIET_ROUNDS = 20  # rounds with nobody hurt


def members_of(battle: Battle, group: Group) -> list[Figure]:
    """Those that have come on to the map."""
    return list(filter(None, map(battle.find_figure, group.members)))


def rouse(battle: Battle, group: Group, why: str, alarm_at: Square | None = None) -> None:
    if group.roused_in is not None:
        return
    group.roused_in, group.alarm_at = battle.clock.round, alarm_at
    members = [each for each in members_of(battle, group) if each.fighting]
    for party in battle.dungeon.parties.values() if not any(each.able for each in members) else ():
        party.warned_of += (group.name,)  # those who have just woken can surprise nobody
    if any(each.in_lair for each in members) or not group.waiting:
        _announce(battle, group, why, members)
    for figure in members:
        _wake(battle, figure)
        if battle.get(figure, Runner):
            send_for_help(battle, figure)


def rouse_figure(battle: Battle, figure: Figure, why: str, alarm_at: Square | None = None) -> None:
    """With its group, if it has one."""
    if group := battle.dungeon.group_of.get(figure.name):
        rouse(battle, group, why, alarm_at)
    _wake(battle, figure)


def wake_alone(battle: Battle, figure: Figure) -> None:
    """The rest of its group goes on waiting, with the figure as its sentry."""
    group = battle.dungeon.group_of.get(figure.name)
    if group and group.waiting == (figure.name,):
        rouse(battle, group, "it woke")
    elif group:
        group.waiting = tuple(name for name in group.waiting if name != figure.name)
    _wake(battle, figure)


def _announce(battle: Battle, group: Group, why: str, members: Sequence[Figure]) -> None:
    """Under fog, a team is told only if it sees one of them."""
    event = events.Roused(group.name, why, group.side, tuple(each.name for each in members))
    if not battle.fog:
        battle.emit(event)
        return
    event.witnesses = frozenset()
    battle.emit(event)
    for tracker in battle.fog.trackers.values():
        if seen := tuple(filter(tracker.sees, event.figures)):
            tracker.emit(events.Roused(group.name, why, group.side, seen))


def _wake(battle: Battle, figure: Figure) -> None:
    mutations.leave_lair(battle, figure)
    for affliction in figure.status.afflictions:
        if affliction.condition == SLEEPING:
            mutations.end_condition(battle, figure, affliction)


def make_noise(battle: Battle, at: Square, feet: int, why: str) -> None:
    for figure, _ in list(battle.fighting(Lair)):
        if figure.in_lair and hears(battle, figure, at, feet):
            rouse_figure(battle, figure, why, at)


def hears(battle: Battle, figure: Figure, at: Square, feet: int) -> bool:
    is_asleep = SLEEPING in figure.conditions
    within = feet - SLEEP_MUFFLING * is_asleep
    if distance(at, figure.at) > within or not (figure.able or is_asleep):
        return False
    return sound_distances(battle.board.bare, at, feet).get(figure.at, feet + 1) <= within


def send_for_help(battle: Battle, figure: Figure) -> Square | None:
    """Make the figure a runner to the nearest group of its side that still waits. Each goes only once."""
    if (runner := battle.get(figure, Runner)) and runner.group:
        return runner.to
    if not figure.rate or figure.profile.temperament.animal or figure.profile.temperament.mindless:
        return None
    board, group_of, walks = battle.known_to(figure).board, battle.dungeon.group_of, []
    for other, _ in battle.fighting(Lair):
        group = group_of.get(other.name)
        is_help = group and group.side == figure.side and group is not group_of.get(figure.name)
        if (
            group
            and is_help
            and (path := shortest_path(board, figure.at, other.at, figure.profile.span, True))
        ):
            walks.append((len(path), other.at, group.name))
    if not walks:
        return None
    _, to, name = min(walks)
    battle.add(figure, Runner(to, name))
    return to


def notices(battle: Battle, figure: Figure, foe: Figure) -> bool:
    """The foe must be one that the figure's team knows of."""
    return foe.able and figure.gap_to(foe) <= SIGHT_RANGE and sees(battle, figure, foe)


class GroupTallySystem(System):
    """Each group keeps its own tally of wounds, for morale."""

    needs = Group

    def on_wound(self, battle: Battle, victim: Figure, damage: events.Damaged, element: str | None) -> None:
        group_of = battle.dungeon.group_of
        if group := group_of.get(victim.name):
            group.bled = True
        if (group := group_of.get(damage.by)) and battle.figure(damage.by).opposes(victim):
            group.drew_blood = True


class RousingSystem(System):
    phases = (Phase.START, Phase.ROUND_START, Phase.EXPLORE, Phase.ACT)
    needs = Lair

    def on_step(self, battle: Battle, figure: Figure) -> None:
        if not battle.fighting(Lair):
            return
        if figure.in_lair and battle.rules.ends_stalemates:  # a referee can move it, and it still waits
            rouse_figure(battle, figure, "one of them stirred")
        if not dwells(battle, figure):
            self._wake_friends(battle, figure)
        self._creep(battle, figure)

    def _wake_friends(self, battle: Battle, figure: Figure) -> None:
        for other, _ in list(battle.fighting(Lair)):
            is_asleep = SLEEPING in other.conditions and not other.opposes(figure)
            if is_asleep and not figure.gap_to(other) and in_contact(battle, figure, other):
                rouse_figure(battle, other, "a friend woke it")

    def _creep(self, battle: Battle, figure: Figure) -> None:
        for sleeper in stealth.sleepers_woken_by(battle, figure):
            rouse_figure(battle, sleeper, "a footstep woke it", figure.at)

    def process(self, battle: Battle) -> None:
        if not (waiting := [figure for figure, _ in battle.fighting(Lair)]):
            return
        if battle.clock.phase is Phase.ROUND_START and any(each.status.helpless for each in waiting):
            for figure in [each for each in battle.combatants if each.able and not each.in_lair]:
                self._creep(battle, figure)  # to stay beside a sleeper is as risky as to step there
        self._watch(battle, waiting)
        self._listen(battle)
        self._follow_groups(battle)
        if battle.clock.phase is Phase.ROUND_START and self._nobody_would_come(battle):
            for figure in waiting:
                rouse_figure(battle, figure, "it grew tired of waiting")

    def _watch(self, battle: Battle, waiting: list[Figure]) -> None:
        """A group's sentry need not be in a lair itself."""
        groups = (each for each in battle.dungeon.groups if each.roused_in is None and each.waiting)
        sentries = [
            f for each in groups if len(each.waiting) < len(each.members) for f in members_of(battle, each)
        ]
        for figure in dict.fromkeys(waiting + sentries):
            if not figure.able or not (figure.in_lair or figure in sentries):
                continue
            for foe in battle.known_to(figure).foes(figure):
                if notices(battle, figure, foe) and not stealth.try_to_stay_unseen(battle, foe, figure):
                    rouse_figure(battle, figure, "it saw a foe", foe.at)
                    break

    def _listen(self, battle: Battle) -> None:
        now = battle.clock.round
        for figure in battle.figures:
            if figure.health.hurt_in == now or (figure.status.attacks and figure.fighting):
                if figure.in_lair:
                    rouse_figure(battle, figure, "it was attacked", figure.at)
                make_noise(battle, figure.at, FIGHT_NOISE, "it heard a fight")
        for figure, runner in battle.fighting(Runner):
            if runner.to and figure.able:
                self._shout(battle, figure, runner)

    def _shout(self, battle: Battle, figure: Figure, runner: Runner) -> None:
        own = battle.dungeon.group_of.get(figure.name)
        for other, _ in list(battle.fighting(Lair)):
            if other.in_lair and not other.opposes(figure) and hears(battle, other, figure.at, SHOUT):
                rouse_figure(battle, other, "a runner fetched it", own.alarm_at if own else None)
        if any(each.name == runner.group and each.roused_in is not None for each in battle.dungeon.groups):
            runner.to = None

    def _follow_groups(self, battle: Battle) -> None:
        """When one of a group stirs for a reason of its own, so do the rest."""
        for group in battle.dungeon.groups:
            for figure in members_of(battle, group) if group.waiting else ():
                if group.roused_in is not None:
                    if figure.in_lair:  # it has arrived since
                        _wake(battle, figure)
                elif figure.name in group.waiting and not figure.in_lair:
                    rouse(battle, group, "one of them stirred", figure.at)

    def _nobody_would_come(self, battle: Battle) -> bool:
        """Whether everyone waits, or AI sides with nothing else to do have long made no progress."""
        fighting, clock = [each for each in battle.combatants if not each.beaten], battle.clock
        if all(each.in_lair and not (each.able and battle.is_player_controlled(each)) for each in fighting):
            return not battle.pending_arrivals
        quiet_since = clock.round - clock.explored - MAX_QUIET_ROUNDS
        if (
            quiet_since <= 0
            or not battle.rules.ends_stalemates
            or battle.objectives
            or battle.pending_arrivals
        ):
            return False
        parties, stirring = battle.dungeon.parties.values(), {f.side for f in fighting if not f.in_lair}
        if any(p.task or (p.in_dungeon and not p.dwells and p.side in stirring) for p in parties):
            return False
        quiet = all(each.health.hurt_in < clock.round - MAX_QUIET_ROUNDS for each in battle.figures)
        return quiet and not any(map(battle.is_player_controlled, battle.combatants))


class DisturbingSystem(System):
    """Those that a spell put to sleep before the battle are beaten once a foe stands over one of them."""

    phases = (Phase.EXPLORE, Phase.MOVE, Phase.ACT)
    needs = Undisturbed

    def process(self, battle: Battle) -> None:
        sleepers = [figure for figure, _ in battle.fighting(Undisturbed)]
        pairs = ((foe, each) for each, _ in battle.query(Undisturbed) for foe in battle.foes(each))
        finders = [foe for foe, each in pairs if foe.able and in_contact(battle, foe, each)]
        for figure in sleepers:
            if figure.able or any(foe.opposes(figure) and sees(battle, foe, figure) for foe in finders):
                battle.remove(figure, Undisturbed)
