"""The `instinct` level: a figure acts from its temperament and its situation, not from the best play."""

from collections.abc import Iterator
from dataclasses import replace

from game.ai import casting
from game.ai.situation import Situation
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Halt, Order, Verb
from game.battle.view import View
from game.content.records import Weapon
from game.rules import magic, reach

Orders = Iterator[Order]
_CHARGES_WITHIN = 6  # segments' run
_KEEPS_UP_WITHIN = 25  # feet of its front rank


def think(view: View, figure: Figure) -> Orders:
    if view.foes(figure):
        instinct = _Instinct(view, figure)
        yield from instinct.declare() if view.clock.declaring else instinct.react()


class _Instinct(Situation):
    def __init__(self, view: View, figure: Figure) -> None:
        super().__init__(view, figure)
        self.name = figure.name
        self.act = None if figure.status.spent else view.plan(figure).act
        self.go = view.march(figure).go

    # At declaration.

    def declare(self) -> Orders:
        status = self.figure.status
        if status.charging or status.casting:
            return  # it runs on from before
        if self.act:  # a player's, from before the figure was handed over
            yield Forfeit(self.name)
        if self.go and self.figure.steady:
            yield Halt(self.name)
        self.act = self.go = None
        yield from self._choose()

    def _choose(self) -> list[Order]:
        if self.figure.fleeing:
            return self._rally() or self._parting_throw()
        return (
            self._rally()
            or self._cast()
            or self._fight()
            or self._shoot()
            or self._keep_back()
            or self._close_in()
        )

    def _moving(self, go: Go) -> list[Order]:
        return [go] if self.figure.steady and self.figure.profile.move else []

    def _stopping(self) -> list[Order]:
        return [Halt(self.name)] if self.go and self.figure.steady else []

    def _rally(self) -> list[Order]:
        figure = self.figure
        if not figure.profile.leader or self.engaged:
            return []
        shaken = [f for f in self.view.own if not f.steady and f.status.shaken_in > figure.status.rallied_in]
        if not any(each is not figure and reach.sees(self.view, figure, each) for each in shaken):
            return []
        return [Act(self.name, Verb.RALLY, why="It saw its followers waver, and called on them to stand.")]

    def _parting_throw(self) -> list[Order]:
        weapon = reach.missile_weapon(self.figure)
        if not weapon or not weapon.thrown or not (mark := self.mark(weapon)):
            return []
        return [
            Act(
                self.name,
                Verb.SHOOT,
                (mark.name,),
                weapon.title,
                why="It means to run, so it threw what it had.",
            )
        ]

    def _cast(self) -> list[Order]:
        figure = self.figure
        able = self.view.counsel(figure).spells and figure.health.jolted_in != self.view.clock.round
        if not able or (self.engaged and not self.desperate) or not (act := casting.best_spell(self)):
            return []
        if self.engaged:
            return [replace(act, why=f"{act.why} It was desperate enough to do so in melee.")]
        friend = self.view.figure(act.targets[0]) if act.targets else figure
        if not friend.opposes(figure) and figure.gap_to(friend):
            return [
                act,
                *self._moving(Go(self.name, target=friend.name, why="It is going to a friend's aid.")),
            ]
        return [act, *(self._fall_in() or self._stopping())]

    def _fight(self) -> list[Order]:
        blow = self.blow(self.melee_weapons)
        unarmed = self.melee_weapons[0].name == "fist" and not reach.touched_by_foe(self.view, self.figure)
        if (
            not blow
            or (unarmed and self._bow())
            or (blow[0].status.helpless and not self.foes[0].status.helpless)
        ):
            return []
        foe, weapon = blow
        why = f"{foe.name} was {'the weakest' if self.temperament.prey == 'weakest' else 'the nearest'} foe in reach."
        return [Act(self.name, Verb.STRIKE, (foe.name,), weapon.title, why=why), *self._stopping()]

    def _bow(self) -> Weapon | None:
        """What it is willing to shoot or throw. It keeps its last melee weapon."""
        figure = self.figure
        weapon = reach.missile_weapon(figure)
        spare = weapon and (not weapon.melee or figure.gear.ammo[weapon.title] > weapon.shots)
        return (
            weapon
            if spare or (weapon and len(self.melee_weapons) > 1 and weapon is not self.melee_weapons[0])
            else None
        )

    def _shoot(self) -> list[Order]:
        bow = self._bow()
        if not bow:
            return []
        # One that likes melee still looses a shot at a foe who is more than a couple of segments away.
        far = self.figure.gap_to(self.foes[0]) > 3 * self.view.rules.pace(self.figure)
        first_choice = self.figure.profile.weapons[0] is bow and not bow.melee
        if not (self.temperament.shoots or far or first_choice or not self.figure.steady) or not (
            mark := self.mark(bow)
        ):
            return []
        caster = self.temperament.prey == "casters" and mark.profile.caster
        why = f"It shot at {mark.name}, " + (
            "because casters come first." if caster else "the nearest clear mark."
        )
        act = Act(self.name, Verb.SHOOT, (mark.name,), bow.title, why=why)
        if self.temperament.takes_cover and not self.close and (cover := self.cover(bow, mark)):
            return [
                act,
                *self._moving(
                    Go(self.name, to=cover, wary=True, why="It took cover from the enemy's shooters.")
                ),
            ]
        return [act, *(self._fall_in() or self._stopping())]

    def _fall_in(self) -> list[Order]:
        if not self.temperament.keeps_back or self.close or not (rear := self.rear()):
            return []
        return self._moving(Go(self.name, to=rear, wary=True, why="It fell back behind its front rank."))

    def _keep_back(self) -> list[Order]:
        if not self.temperament.keeps_back or not self.front_rank:
            return []
        guard = Act(
            self.name, Verb.STRIKE, (), self.melee_weapons[0].title, why="A foe came within its reach."
        )
        leader = min(self.front_rank, key=self.figure.gap_to)
        if self.figure.gap_to(leader) > _KEEPS_UP_WITHIN or not reach.sees(self.view, self.figure, leader):
            go = Go(self.name, target=leader.name, wary=True, why="It is keeping up with its front rank.")
            return [guard, *self._moving(go)]
        return [guard, *self._fall_in()]

    def _close_in(self) -> list[Order]:
        view, figure, foe = self.view, self.figure, self.quarry()
        weapon = self.best_weapon(foe or self.foes[0]).title
        if not foe:
            return [Act(self.name, Verb.STRIKE, (), weapon, why="It could not get at anyone, so it waited.")]
        if (
            self.temperament.keeps_ranks
            and view.clock.round == 1
            and view.clock.declaring
            and self._could_charge(foe)
        ):
            if brace := self._brace():
                return brace
        if self.temperament.charges and figure.gap_to(foe) <= _CHARGES_WITHIN * view.rules.pace(figure):
            why = f"It charged {foe.name}, the {self.temperament.prey} foe with clear ground between."
            if foe.able and not view.refusal(
                charge := Act(self.name, Verb.CHARGE, (foe.name,), weapon, why=why)
            ):
                return [charge]
        strike = Act(
            self.name, Verb.STRIKE, (foe.name,), weapon, why=f"It went for {foe.name}, the {self._prey()}."
        )
        return [strike, *self._advance(foe)]

    def _prey(self) -> str:
        return "weakest foe near it" if self.temperament.prey == "weakest" else "nearest foe it could get at"

    def _advance(self, foe: Figure) -> list[Order]:
        rate, why = None, f"It is closing on the {self._prey()}."
        if self.temperament.keeps_ranks:
            rank = [
                each for each in self.view.own if each.profile.temperament.keeps_ranks and each.profile.move
            ]
            rate, why = (
                min((each.profile.move for each in rank), default=None),
                "It advances in step with its rank.",
            )
        elif self.temperament.mindless:
            why = "It walks at the nearest foe, as the mindless do."
        return self._moving(Go(self.name, target=foe.name, wary=True, rate=rate, why=why))

    def _could_charge(self, foe: Figure) -> bool:
        near = self.figure.gap_to(foe) <= _CHARGES_WITHIN * self.view.rules.pace(foe)
        return (
            near
            and foe.gear.in_hand.melee
            and not foe.profile.temperament.keeps_ranks
            and reach.sees(self.view, self.figure, foe)
        )

    def _brace(self) -> list[Order]:
        brace = Act(self.name, Verb.SET, why="It set its weapon against the charge, as it was drilled to.")
        return [] if self.view.refusal(brace) else [brace]

    # Before each segment.

    def react(self) -> Orders:
        figure, act = self.figure, self.act
        if figure.fleeing or figure.status.charging or (act and act.verb in (Verb.CHARGE, Verb.RALLY)):
            return
        if figure.status.spent:
            yield from self._press_on()
        elif not act:
            yield from self._choose() if self._may_change else ()
        elif act.verb is Verb.CAST:
            yield from self._watch_spell(act)
        elif act.verb is Verb.SHOOT:
            yield from self._watch_shot(act)
        elif act.verb is Verb.SET:
            yield from self._fight() if self._may_change and not self._charger() else ()
        else:
            yield from self._watch_blow(act)

    @property
    def _may_change(self) -> bool:
        return self.view.clock.segment < SEGMENTS and not self.figure.status.attacks

    def _charger(self) -> Figure | None:
        """A charging foe that is nearly upon it."""
        pace, gap = self.view.rules.pace, self.figure.gap_to
        return next(
            (f for f in self.view.foes(self.figure) if f.status.charging and gap(f) <= 2 * pace(f)), None
        )

    def _press_on(self) -> list[Order]:
        """It has had its blow. With nobody left beside it, it makes for the next foe."""
        if (
            self.go
            or not self.figure.status.attacks
            or (self.figure.gear.in_hand.ranges
            and not self.figure.gear.in_hand.melee)
        ):
            return []
        if self.temperament.keeps_back or any(foe.able for foe in self.close) or not (foe := self.quarry()):
            return []
        return self._advance(foe)

    def _watch_spell(self, act: Act) -> list[Order]:
        view, figure = self.view, self.figure
        spell = magic.spell_of(view, figure, act)
        if spell.aim not in ("foes", "area"):
            return []
        targets = [foe for name in act.targets if (foe := view.figure(name)).fighting]
        if (targets or act.to) and casting.worth_of(
            self, magic.aim(view, figure, spell, targets, act.to)
        ) > 0:
            return []
        if again := casting.best_spell(self, only=spell.name):
            return [again]
        return self._choose() if self._may_change else [Forfeit(self.name)]

    def _watch_shot(self, act: Act) -> list[Order]:
        view, figure = self.view, self.figure
        bow = figure.profile.weapon(act.using or "")
        armed = self.melee_weapons[0].name != "fist"
        if self._may_change:
            if self.engaged and (orders := self._fight()):
                return orders
            # It keeps its shot if that will come before the charger does.
            if (
                armed
                and view.plan(figure).now.score > view.clock.segment + 1
                and (charger := self._charger())
            ):
                if figure.gap_to(charger) <= min(charger.gap_to(each) for each in view.own):
                    why = f"It saw {charger.name} charging, and drew steel to meet it."
                    return [
                        Act(self.name, Verb.STRIKE, (charger.name,), self.best_weapon(charger).title, why=why)
                    ]
        target = view.figure(act.targets[0]) if act.targets else None
        risky = target and self.temperament.careful and self.endangers_friends(target)
        if (target and target.fighting and not risky and self.can_shoot(target, bow)) or (
            self.go and self.go.to
        ):
            return []
        if mark := self.mark(bow):
            return [
                replace(act, targets=(mark.name,), why=f"It lost its mark, and shot at {mark.name} instead.")
            ]
        return self._choose() if self._may_change else [Forfeit(self.name)]

    def _watch_blow(self, act: Act) -> list[Order]:
        view, figure = self.view, self.figure
        weapon = figure.profile.weapon(act.using or "")
        if self._may_change and self.temperament.keeps_ranks and self._charger() and not self.engaged:
            if brace := self._brace():
                return brace
        if blow := self.blow([weapon]):
            foe = blow[0]
            if foe.name in act.targets:
                return []
            if foe.able or self.foes[0].status.helpless:
                return [
                    replace(act, targets=(foe.name,), why=f"{foe.name} came within its reach."),
                    *self._stopping(),
                ]
        if (
            self._may_change
            and not view.march(figure).stuck
            and (better := self._cast() or self._opens_fire())
        ):
            return better
        if not act.targets or (self.go and view.figure(act.targets[0]).fighting):
            return []
        if not (quarry := self.quarry()):
            return []
        return [
            replace(act, targets=(quarry.name,), why=f"It turned on {quarry.name}."),
            *self._advance(quarry),
        ]

    def _opens_fire(self) -> list[Order]:
        """A shooter that was advancing for want of a mark stops when it gets one, if the foe is not close."""
        if not self.temperament.shoots or not self.go or not self._bow():
            return []
        return (
            self._shoot() if self.figure.gap_to(self.foes[0]) > 2 * self.view.rules.pace(self.foes[0]) else []
        )
