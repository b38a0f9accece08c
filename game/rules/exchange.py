"""Simultaneous actions: all are rolled first, and only then does anyone fall."""

from collections.abc import Callable
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.board.geometry import FRONT, arc
from game.content.catalogue.records import Condition
from game.rules import dying, mutations, protections, special_attacks
from game.rules.attack import Attack, assassination_chance, damage_roll, is_backstab, slays, to_hit, turns_to
from game.rules.monster_powers import reactions
from game.rules.weapon_immunity import immunity_reason

FIGHTING_ON = Condition("fighting on")  # with no hit points left

_ROLL_REASONS = {
    "stray": "shoots into the melee, and chance picks",
    "flask": "throws at",
    "opportunity": "takes an opening on",
}


class Exchange:
    def __init__(self, battle: Battle, indirect: bool = False) -> None:
        """`indirect` harm comes from something that its dealer left behind, such as a zone."""
        self.battle, self._indirect = battle, indirect
        self.hits: dict[tuple[str, str], set[int]] = {}  # by attacker and target: which of its attacks hit
        self._deferred: list[Callable[[], None]] = []
        self._deferred_last: list[Callable[[], None]] = []
        self._slain: dict[str, str] = {}  # what kills each outright, by name
        self._hp_before: dict[str, int] = {}  # of each victim, by name
        self._interrupted: list[Figure] = []  # hurt or failed a save, which spoils an unfinished spell

    def defer(self, change: Callable[[], None]) -> None:
        self._deferred.append(change)

    def defer_last(self, change: Callable[[], None]) -> None:
        """For a spell's conditions. They apply after every action of this exchange counts as made."""
        self._deferred_last.append(change)

    def hp_before(self, figure: Figure) -> int:
        return self._hp_before.get(figure.name, figure.health.hp)

    def face(self, attacker: Figure, target: Figure) -> None:
        bearing = target.bearing_to(attacker)
        if arc(target.position.facing, bearing) is not FRONT and turns_to(self.battle, target, attacker):
            mutations.set_facing(self.battle, target, bearing)

    def attack(self, attack: Attack, kind: str, roll: int | None = None) -> tuple[int, int]:
        """Roll one attack, unless its die is given. Returns the die and the damage done."""
        warded = attack.target.status.afflictions and kind != "stray"
        if warded and self.is_deterred(attack.attacker, attack.target) and not attack.shot:
            return 0, 0
        roll, landed = self.roll_to_hit(attack, kind, roll)
        if landed and attack.target.profile.reactions:
            reactions.when_hit(self, attack)
        if not landed or self._is_negated(attack):
            return roll, 0
        if slays(self.battle, attack):
            self.defer(partial(mutations.end_action, self.battle, attack.attacker))
            damage = self.slay(attack.target, attack.attacker, "helpless", "a blow while helpless")
            if attack.target.profile.regenerates:  # a plain wound, however deep, will heal
                del self._slain[attack.target.name]
            return roll, damage
        if self.battle.clock.in_surprise and self._assassinates(attack):
            return roll, self.slay(attack.target, attack.attacker, "assassinated", "an assassin's blow")
        damage = self._damage(attack)
        if attack.target.status.afflictions and not attack.shot:
            protections.retaliate(self, attack.attacker, attack.target, damage)
        if attack.weapon.every_rider:
            special_attacks.inflict(self, attack, roll, damage)
        return roll, damage

    def is_deterred(self, attacker: Figure, target: Figure) -> bool:
        if not (target.status.afflictions and protections.deters(self, attacker, target)):
            return False
        self.battle.emit(events.Immune(target.name, "the attack"))
        return True

    def _assassinates(self, attack: Attack) -> bool:
        battle, name = self.battle, attack.attacker.name
        if not (chance := assassination_chance(battle, attack)):
            return False
        roll = battle.dice.roll(
            name, "effect", 100, RollReason("tries to assassinate", attack.target.name, needs_at_most=chance)
        )
        battle.emit(events.AssassinationRolled(name, attack.target.name, roll, chance, roll <= chance))
        return roll <= chance

    def roll_to_hit(self, attack: Attack, kind: str, roll: int | None = None) -> tuple[int, bool]:
        """Roll to hit. Returns the die, and whether it hit the target itself and not an image."""
        battle, attacker, target = self.battle, attack.attacker, attack.target
        if not attack.opening:
            self.face(attacker, target)
        check = to_hit(battle, attack)
        target.gear.blocks += check.shield_used
        if target.status.afflictions:
            protections.note_attack(attacker, target)
        given = roll is not None
        if roll is None:
            action = _ROLL_REASONS.get(kind, "shoots at" if attack.shot else "attacks")
            roll = battle.dice.roll(attacker.name, "hit", 20, RollReason(action, target.name, check.needed))
        hit = roll >= check.needed
        battle.emit(
            events.RolledToHit(
                attacker.name, target.name, kind, roll, check.needed, hit,
                attack.weapon.title, attack.shot, check.ac, check.ac_terms, check.bonuses,
                turned_over=given and kind == "stray",
            )
        )  # fmt: skip
        self._deferred.append(partial(mutations.reveal_attacker, battle, attacker))
        images = hit and target.status.afflictions and target.count("images")
        if (
            images
            and battle.dice.roll(
                attacker.name,
                "effect",
                images + 1,
                RollReason("aims among the images of", target.name, needs_at_most=1),
            )
            > 1
        ):
            mutations.lose_image(battle, target)
            return roll, False
        return roll, hit

    def _is_negated(self, attack: Attack) -> bool:
        battle, target, weapon = self.battle, attack.target, attack.weapon
        if immunity_reason(attack.attacker, target, weapon, attack.shot):
            battle.emit(events.Immune(target.name, f"the {weapon.title}"))
            return True
        missile, chance = target.profile.catches or ("", 0)
        thrown = missile in (weapon.name, weapon.looks_like)
        if (
            thrown
            and target.able
            and battle.dice.roll(
                target.name,
                "effect",
                100,
                RollReason(f"tries to catch the {weapon.name}", needs_at_most=chance),
            )
            <= chance
        ):
            battle.emit(events.MissileCaught(target.name, weapon.name))
            return True
        return False

    def _damage(self, attack: Attack) -> int:
        attacker, target = attack.attacker, attack.target
        roll, by = (
            damage_roll(attack, attacker.status.attacks, is_backstab(self.battle, attack)),
            attacker.name,
        )
        why = RollReason("rolls damage to", target.name)
        faces = () if roll.maximised else self.battle.dice.faces(by, "damage", roll.dice, why)
        for dice in roll.extra:
            roll = roll._replace(
                bonus=roll.bonus + sum(self.battle.dice.faces(by, "damage", dice, why)) + dice.plus
            )
        amount, sides, bonus = roll.amount(sum(faces)), roll.dice.sides, roll.dice.plus + roll.bonus
        return self.wound(events.Damaged(target.name, amount, 0, by, sides, faces, bonus, roll.note))

    def wound(self, damage: events.Damaged, element: str | None = None) -> int:
        battle = self.battle
        victim, dealer = battle.figure(damage.who), battle.figure(damage.by)
        health = victim.health
        damage.indirect = self._indirect
        if element and victim.status.afflictions and protections.absorbable(victim, element):
            protections.absorb(self, victim, damage, element)
            if not damage.amount:
                damage.hp = health.hp
                battle.emit(damage)
                return 0
        self._hp_before.setdefault(victim.name, health.hp)
        health.hp = damage.hp = health.hp - damage.amount
        damage.cause = element or damage.cause
        if victim.fighting:  # hacking at the fallen must not hide a lull
            health.hurt_in = battle.clock.round
        battle.emit(damage)
        battle.sides[victim.side].bled = True
        battle.sides[dealer.side].drew_blood |= dealer.opposes(victim)
        self._interrupted.append(victim)
        battle.notify_wound(victim, damage, element)
        if health.hp <= 0 and element and (power := victim.profile.regenerates) and element in power.never:
            self._slain[victim.name] = element
        return damage.amount

    def interrupt(self, figure: Figure) -> None:
        """Spoil any spell that the figure has not finished."""
        self._interrupted.append(figure)

    def slay(self, victim: Figure, by: Figure, note: str, cause: str = "") -> int:
        """Kill outright, whatever the victim's hit points."""
        self._slain[victim.name] = cause = cause or note
        return self.wound(
            events.Damaged(victim.name, max(0, victim.health.hp), 0, by.name, note=note, cause=cause)
        )

    def saves(self, figure: Figure, needed: int, against: str) -> bool:
        """Roll a saving throw, unless no roll could succeed."""
        if needed > 20:
            return False
        roll = self.battle.dice.roll(
            figure.name, "save", 20, RollReason(f"saves against {against}", needs=needed)
        )
        self.battle.emit(events.SaveRolled(figure.name, roll, needed, roll >= needed, against))
        if roll < needed:
            self._interrupted.append(figure)
        return roll >= needed

    def settle(self) -> None:
        battle = self.battle
        hurt = list(map(battle.figure, sorted(self._hp_before)))
        # A wound wakes a sleeper, but not one who is put to sleep in this same exchange.
        woken = [(f, each) for f in hurt for each in f.status.afflictions if each.condition.ends_when_hurt]
        for change in self._deferred:
            change()
        self.spoil_spells()  # first, or a new condition would cancel the spell without using it up
        for change in self._deferred_last:
            change()
        for figure in hurt:
            if not figure.fighting:
                dying.wound_fallen(battle, figure, self._slain.get(figure.name, ""))
            elif figure.name in self._slain or (figure.health.hp <= 0 and not self._fights_on(figure)):
                dying.fall(battle, figure, self._slain.get(figure.name, ""))
        for figure, affliction in woken:
            if figure.fighting:
                mutations.end_condition(battle, figure, affliction)

    def spoil_spells(self) -> None:
        """Interrupted casters lose the spells that they were casting."""
        battle = self.battle
        for figure in self._interrupted:
            figure.health.interrupted_in = battle.clock.round
            act = battle.plan(figure).settled.act  # a newer order has not taken effect yet
            if figure.status.casting and act and act.using:
                spell = next(each for each in battle.spells(figure) if each.name == act.using)
                if not spell.at_will:
                    mutations.use_up_spell(battle, figure, spell)
                battle.emit(events.SpellSpoiled(figure.name, act.using))
                mutations.end_action(battle, figure)

    def _fights_on(self, figure: Figure) -> bool:
        stand = figure.profile.last_stand
        if not stand or figure.health.hp < stand.down_to:
            return False
        if FIGHTING_ON not in figure.conditions:
            rounds = 1 + mutations.roll_total(self.battle, figure.name, stand.rounds, "how long it fights on")
            mutations.add_condition(self.battle, figure, FIGHTING_ON, rounds)
        return True
