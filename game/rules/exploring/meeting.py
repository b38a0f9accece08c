"""When a party is exploring, which rounds count, and the meeting that begins a fight."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import LONG_AGO, SCRIPT, Life, Party, Phase
from game.battle.figure import Figure
from game.battle.systems import System
from game.board.connections import connections_of
from game.rules import surprise
from game.rules.dying import lingering
from game.rules.reach import sees

MAX_EXPLORED = 3000  # rounds; any more count toward the battle's limit


def active_members(battle: Battle, party: Party) -> list[Figure]:
    return [
        each
        for each in battle.combatants
        if each.identity.side == party.side and each.able and not each.in_lair
    ]


def near_foes(battle: Battle, members: list[Figure]) -> list[Figure]:
    """Those that are up and about. Under fog, any in sight. Otherwise also any with no shut door between."""
    known = battle.known_to(members[0])
    foes = [each for each in known.foes(members[0]) if each.able and not each.in_lair]
    if battle.fog or not foes:
        return foes
    parts = connections_of(known.board)
    return [
        foe
        for foe in foes
        if any(parts.connected(foe.at, each.at) or sees(known, each, foe) for each in members)
    ]


def stop(battle: Battle, party: Party, why: str, done: bool = False) -> None:
    if party.task:
        if not (done or party.interrupted) and party.exploring:
            party.failed += (party.task,)
        party.task, party.time, party.interrupted = None, 0, ""
        battle.emit(events.PartyStopped(party.side, why, done, witnesses=frozenset({party.side})))


def busy_sides(battle: Battle) -> tuple[str, ...]:
    return tuple(side for side, party in battle.dungeon.parties.items() if party.task)


class MeetingSystem(System):
    phases = (Phase.ROUND_START, Phase.EXPLORE, Phase.MOVE, Phase.ACT, Phase.MORALE)
    for_parties = True

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        if clock.phase is Phase.MORALE:
            self._discount_round(battle)
        elif not clock.interrupted:
            for party in battle.dungeon.parties.values():
                if party.exploring:
                    self._look_out(battle, party)
                elif clock.phase is Phase.ROUND_START and not clock.in_surprise:
                    party.exploring = self._may_explore(battle, party)

    def _may_explore(self, battle: Battle, party: Party) -> bool:
        """A foe that has just gone out of sight is still near."""
        if not (members := active_members(battle, party)) or (
            party.dwells and not battle.has_player(party.side)
        ):
            return False
        if battle.sides[party.side].retreating:
            return False
        now = battle.clock.round
        if near_foes(battle, members):
            party.foe_seen_in = now
            return False
        if self._is_pressed(battle, members):
            return False
        if not battle.fog or party.foe_seen_in < now - 1:
            return True
        knowledge = battle.fog.trackers[members[0].identity.team].knowledge
        lost = (Figure(knowledge.lost[name]) for name in knowledge.marked)
        return not any(each.able and not (each.fleeing or each.in_lair) for each in lost)

    def _is_pressed(self, battle: Battle, members: list[Figure]) -> bool:
        """Whether a friend is bleeding to death, or one of the party has lost its nerve."""
        dying = (each for each in lingering(battle) if each.life is Life.DYING)
        return any(not each.opposes(members[0]) for each in dying) or not all(each.steady for each in members)

    def _look_out(self, battle: Battle, party: Party) -> None:
        members = active_members(battle, party)
        foes = near_foes(battle, members) if members else []
        if members and not foes and not self._is_pressed(battle, members):
            return
        was_busy = battle.is_busy(party.side)
        party.exploring, party.foe_seen_in = False, battle.clock.round
        stop(battle, party, party.interrupted or (f"{foes[0].name} is near." if foes else ""))
        others = (each for each in battle.dungeon.parties.values() if each is not party and not each.dwells)
        is_only_fight = not any(self._is_fighting(battle, each, members) for each in others)
        caught = is_only_fight and foes and surprise.roll_at_meeting(battle, party, members, foes)
        party.busy_in = LONG_AGO
        if caught or (is_only_fight and was_busy):
            party.busy_in = battle.clock.round  # so that nobody is asked for orders in it
            battle.decisions.clear()
            battle.rules.skip_to_round_end(battle)

    def _is_fighting(self, battle: Battle, party: Party, newcomers: list[Figure]) -> bool:
        """Whether it has a fight of its own, which must not be cut short."""
        members = [] if party.exploring else active_members(battle, party)
        return bool(members) and any(foe not in newcomers for foe in near_foes(battle, members))

    def _discount_round(self, battle: Battle) -> None:
        """A round does not count if a party spent it on a task, and nobody was fighting."""
        clock, parties = battle.clock, battle.dungeon.parties.values()
        at_work = [
            each for each in parties if each.busy_in == clock.round or self._explores_by_rounds(battle, each)
        ]
        others = (each for each in parties if not each.dwells and each not in at_work)
        if (
            at_work
            and not any(self._is_fighting(battle, each, []) for each in others)
            and clock.explored < MAX_EXPLORED
        ):
            clock.explored += 1
            clock.max_rounds += 1

    def _explores_by_rounds(self, battle: Battle, party: Party) -> bool:
        """A script walks a party by ordinary moves, and a player spends rounds on cures and the like."""
        if not party.exploring or party.dwells:
            return False
        if battle.sides[party.side].control == SCRIPT:
            return party.in_dungeon or bool(battle.dungeon.groups)
        return party.in_dungeon and any(map(battle.is_player_controlled, active_members(battle, party)))
