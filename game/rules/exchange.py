"""Actions that happen at the same moment: all are judged first, and only then does anyone fall."""

from collections.abc import Callable
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.figure import Figure
from game.board.geometry import FRONT, arc
from game.content.catalogue.records import Condition
from game.rules import mutations, special_attacks
from game.rules.attack import Attack, backstabs, harm, slays, to_hit, turns_to
from game.rules.weapon_immunity import proof_against

FIGHTING_ON = Condition("fighting on")  # with no hit points left


class Exchange:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._afterwards: list[Callable[[], None]] = []
        self._lastly: list[Callable[[], None]] = []
        self._slain: set[str] = set()
        self._hurt: dict[str, int] = {}  # each victim's hit points before any of this
        self._jolted: list[Figure] = []

    def afterwards(self, change: Callable[[], None]) -> None:
        self._afterwards.append(change)

    def lastly(self, change: Callable[[], None]) -> None:
        """For a spell that takes hold: by then every action of this moment counts as made."""
        self._lastly.append(change)

    def hp_before(self, figure: Figure) -> int:
        return self._hurt.get(figure.name, figure.health.hp)

    def face(self, attacker: Figure, target: Figure) -> None:
        bearing = target.bearing_to(attacker)
        if arc(target.position.facing, bearing) is not FRONT and turns_to(self.battle, target, attacker):
            mutations.turn(self.battle, target, bearing)

    def attack(self, attack: Attack, kind: str, roll: int | None = None) -> tuple[int, int]:
        """Roll one attack, unless its die is given. Returns the die and the damage done."""
        roll, landed = self.lands(attack, kind, roll)
        if not landed or self._foiled(attack):
            return roll, 0
        if slays(self.battle, attack):
            self.afterwards(partial(mutations.spend, self.battle, attack.attacker))
            return roll, self.slay(attack.target, attack.attacker, "helpless")
        damage = self._damage(attack)
        if attack.weapon.rider:
            special_attacks.inflict(self, attack, attack.weapon.rider, roll)
        return roll, damage

    def lands(self, attack: Attack, kind: str, roll: int | None = None) -> tuple[int, bool]:
        """The die, and whether it has hit the target itself and not an image."""
        battle, attacker, target = self.battle, attack.attacker, attack.target
        if not attack.opening:
            self.face(attacker, target)
        aim = to_hit(battle, attack)
        target.gear.blocks += aim.shield_used
        given = roll is not None
        if roll is None:
            roll = battle.dice.roll(attacker.name, "hit", 20)
        hit = roll >= aim.needed
        battle.emit(
            events.RolledToHit(
                attacker.name, target.name, kind, roll, aim.needed, hit,
                attack.weapon.title, attack.shot, aim.ac, aim.ac_terms, aim.bonuses,
                turned_over=given and kind == "stray",
            )
        )  # fmt: skip
        self.afterwards(partial(mutations.reveal, battle, attacker))
        images = hit and target.count("images")
        if images and battle.dice.roll(attacker.name, "effect", images + 1) > 1:
            mutations.lose_image(battle, target)
            return roll, False
        return roll, hit

    def _foiled(self, attack: Attack) -> bool:
        battle, target, weapon = self.battle, attack.target, attack.weapon
        if proof_against(attack.attacker, target, weapon):
            battle.emit(events.Unharmed(target.name, f"the {weapon.title}"))
            return True
        missile, chance = target.profile.catches or ("", 0)
        if missile == weapon.name and target.able and battle.dice.roll(target.name, "effect", 100) <= chance:
            battle.emit(events.Caught(target.name, weapon.name))
            return True
        return False

    def _damage(self, attack: Attack) -> int:
        attacker, target = attack.attacker, attack.target
        how = harm(attack, attacker.status.attacks, backstabs(self.battle, attack))
        faces = () if how.most else self.battle.dice.faces(attacker.name, "damage", how.dice)
        amount, bonus = how.amount(sum(faces)), how.dice.plus + how.bonus
        return self.wound(
            events.Damaged(target.name, amount, 0, attacker.name, how.dice.sides, faces, bonus, how.note)
        )

    def wound(self, damage: events.Damaged, element: str | None = None) -> int:
        battle = self.battle
        victim, dealer = battle.figure(damage.who), battle.figure(damage.by)
        health = victim.health
        self._hurt.setdefault(victim.name, health.hp)
        health.hp = damage.hp = health.hp - damage.amount
        health.hurt_in = battle.clock.round
        battle.emit(damage)
        battle.sides[victim.side].bled = True
        battle.sides[dealer.side].drew_blood |= dealer.opposes(victim)
        self.jolt(victim)
        battle.notify_wound(victim, damage, element)
        return damage.amount

    def slay(self, victim: Figure, by: Figure, how: str) -> int:
        """Outright, whatever its hit points."""
        self._slain.add(victim.name)
        return self.wound(events.Damaged(victim.name, max(0, victim.health.hp), 0, by.name, note=how))

    def saves(self, figure: Figure, needed: int) -> bool:
        """No die is rolled where none could succeed."""
        if needed > 20:
            return False
        roll = self.battle.dice.roll(figure.name, "save", 20)
        self.battle.emit(events.Saved(figure.name, roll, needed, roll >= needed))
        if roll < needed:
            self.jolt(figure)
        return roll >= needed

    def jolt(self, figure: Figure) -> None:
        """It was hurt or failed a save, which spoils any spell that it has not finished."""
        self._jolted.append(figure)

    def settle(self) -> None:
        battle = self.battle
        hurt = list(map(battle.figure, sorted(self._hurt)))
        # A wound wakes an old sleeper, but not one who is put to sleep in this same moment.
        woken = [(f, each) for f in hurt for each in f.status.afflictions if each.condition.ends_when_hurt]
        for change in self._afterwards:
            change()
        self.spoil()  # before a condition can break a spell off, unspent
        for change in self._lastly:
            change()
        for figure in hurt:
            if figure.name in self._slain or (figure.health.hp <= 0 and not self._fights_on(figure)):
                mutations.retire(battle, figure, Fate.DOWN)
        for figure, affliction in woken:
            if figure.fighting:
                mutations.relieve(battle, figure, affliction)

    def spoil(self) -> None:
        """Those who have been jolted lose the spells that they were casting."""
        battle = self.battle
        for figure in self._jolted:
            figure.health.interrupted_in = battle.clock.round
            act = battle.plan(figure).settled.act  # a newer order has not taken effect yet
            if figure.status.casting and act and act.using:
                spell = next(each for each in battle.spells(figure) if each.name == act.using)
                if not spell.at_will:
                    mutations.use_up_spell(battle, figure, spell)
                battle.emit(events.Spoiled(figure.name, act.using))
                mutations.spend(battle, figure)

    def _fights_on(self, figure: Figure) -> bool:
        stand = figure.profile.last_stand
        if not stand or figure.health.hp < stand.down_to:
            return False
        if FIGHTING_ON not in figure.conditions:
            mutations.afflict(
                self.battle, figure, FIGHTING_ON, 1 + mutations.rolled(self.battle, figure.name, stand.rounds)
            )
        return True
