"""A leap at a foe, which ends in all the leaper's natural attacks."""

from fractions import Fraction

from game.battle import events
from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Effect, Spell
from game.rules import odds
from game.rules.attack import Attack, to_hit
from game.rules.attack_rate import attacks_left
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.monster_powers.displacing import put_beside, square_beside
from game.rules.reach import engaged_with
from game.rules.weapon_immunity import immunity_reason


def obstacle(state: BattleState, leaper: Figure, prey: Figure) -> str:
    if not leaper.rate:
        return "it cannot move"
    if engaged_with(state, leaper):
        return "it is in melee"
    return "" if square_beside(state, leaper, prey) else "it has no room to land"


class LeapEffect(EffectKind):
    name = "leap"

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(effect, spell)
        if spell.aim != "foes" or spell.most > 1:
            yield ("kind",), 'a leap is at one foe. Write `aim = "foes"`, with no `most`.'

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, leaper = exchange.battle, aim.caster
        for prey in aim.targets[:1]:
            if why := obstacle(battle, leaper, prey):
                battle.emit(events.SpellLapsed(leaper.name, aim.spell.name, why), secret_of=leaper)
                return
            put_beside(battle, leaper, prey)
            attack = Attack(leaper, prey, leaper.profile.weapons[-1])
            for _ in range(attacks_left(battle, leaper, attack.weapon, shot=False) if leaper.able else 0):
                exchange.attack(attack, "melee")
                leaper.status.attacks += 1

    def can_defeat(self, effect: Effect, level: int, foe: Profile) -> bool:
        return False  # its attacks are counted among its weapons

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        leaper = aim.caster
        for prey in aim.targets[:1]:
            card.obstacle = card.obstacle or obstacle(state, leaper, prey)
            attack = Attack(leaper, prey, leaper.profile.weapons[-1], at=square_beside(state, leaper, prey))
            number, needed = attacks_left(state, leaper, attack.weapon, False), to_hit(state, attack).needed
            kills = odds.kill_chance(state, attack, number) if number > 0 else Fraction(0)
            card.odds += [
                Odds("Hit", odds.on_d20(needed), f"needs {needed}"),
                Odds("Kill", kills, "", fells=prey.name),
            ]
        return True

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        leaper, claws = aim.caster, aim.caster.profile.weapons[-1]
        for prey in filter(ai.is_worth_harming, aim.targets[:1]):
            if not (obstacle(ai.view, leaper, prey) or immunity_reason(leaper, prey, claws)):
                hits = odds.on_d20(to_hit(ai.view, Attack(leaper, prey, claws)).needed)
                return float(hits) * sum(each.mean for each in (claws.damage, *claws.routine)) + 1
        return 0

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It sprang at {aim.targets[0].name}."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return "Its user, if not in melee, springs to a foe's side and makes all its natural attacks."
