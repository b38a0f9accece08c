"""Actions that happen at the same moment: all are judged first, and only then does anyone fall."""

from collections.abc import Callable

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.figure import Figure
from game.board.geometry import Arc, arc
from game.rules import state
from game.rules.attack import Attack, harm, slays, to_hit, turns_to


class Exchange:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._afterwards: list[Callable[[], None]] = []
        self._hurt: dict[str, int] = {}  # each victim's hit points before any of this
        self._jolted: list[Figure] = []

    def afterwards(self, change: Callable[[], None]) -> None:
        self._afterwards.append(change)

    def hp_before(self, figure: Figure) -> int:
        return self._hurt.get(figure.name, figure.health.hp)

    def face(self, attacker: Figure, target: Figure) -> None:
        bearing = target.bearing_to(attacker)
        if arc(target.place.facing, bearing) is not Arc.FRONT and turns_to(self.battle, target, attacker):
            state.turn(self.battle, target, bearing)

    def attack(self, attack: Attack, kind: str, roll: int | None = None) -> tuple[int, int]:
        """Roll one attack, unless its die is given. Returns the die and the damage done."""
        battle, attacker, target = self.battle, attack.attacker, attack.target
        if not attack.opening:
            self.face(attacker, target)
        aim = to_hit(battle, attack)
        target.gear.blocks += aim.shield_used
        if roll is None:
            roll = battle.dice.roll(attacker.name, "hit", 20)
        hit = roll >= aim.needed
        battle.emit(
            events.Attacked(
                attacker.name, target.name, kind, roll, aim.needed, hit,
                attack.weapon.title, attack.shot, aim.ac, aim.ac_terms, aim.bonuses,
            )
        )  # fmt: skip
        return roll, self._damage(attack) if hit else 0

    def _damage(self, attack: Attack) -> int:
        attacker, target = attack.attacker, attack.target
        if slays(self.battle, attack):
            self.afterwards(lambda: state.spend(self.battle, attacker))
            return self.wound(
                events.Damaged(target.name, self.hp_before(target), 0, attacker.name, note="helpless")
            )
        how = harm(attack, attacker.status.attacks)
        faces = () if how.most else self.battle.dice.faces(attacker.name, "damage", how.dice)
        amount, bonus = how.amount(sum(faces)), how.dice.plus + how.bonus
        return self.wound(
            events.Damaged(target.name, amount, 0, attacker.name, how.dice.sides, faces, bonus, how.note)
        )

    def wound(self, damage: events.Damaged) -> int:
        battle = self.battle
        victim, dealer = battle.figure(damage.who), battle.figure(damage.by)
        self._hurt.setdefault(victim.name, victim.health.hp)
        victim.health.hp = damage.hp = victim.health.hp - damage.amount
        victim.health.hurt_in = battle.clock.round
        battle.emit(damage)
        battle.sides[victim.side].bled = True
        battle.sides[dealer.side].drew_blood |= dealer.opposes(victim)
        self.jolt(victim)
        return damage.amount

    def jolt(self, figure: Figure) -> None:
        """It was hurt or failed a save, which spoils any spell that it has not finished."""
        self._jolted.append(figure)

    def settle(self) -> None:
        battle = self.battle
        hurt = [battle.figure(name) for name in sorted(self._hurt)]
        # A wound wakes an old sleeper, but not one who is put to sleep in this same moment.
        woken = [(f, each) for f in hurt for each in f.status.afflictions if each.condition.ends_when_hurt]
        for change in self._afterwards:
            change()
        for figure in self._jolted:
            figure.health.jolted_in = battle.clock.round
            act = battle.plan(figure).act
            if figure.status.casting and act and act.using:
                spells = battle.counsel(figure).spells
                spells.remove(next(spell for spell in spells if spell.name == act.using))
                battle.emit(events.Spoiled(figure.name, act.using))
                state.spend(battle, figure)
        for figure in hurt:
            if figure.health.hp <= 0:
                state.retire(battle, figure, Fate.DOWN)
        for figure, affliction in woken:
            if figure.fighting:
                state.relieve(battle, figure, affliction)
