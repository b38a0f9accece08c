"""What monsters' powers add to the odds card of an attack."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.content.phrases import capital
from game.rules import odds, special_attacks
from game.rules.attack import Attack
from game.rules.monster_powers import auras, corrosion
from game.rules.monster_powers.rider_odds import rider_chance
from game.rules.monster_powers.splitting import would_split


def add_power_odds(state: BattleState, card: Forecast, attack: Attack, number: int) -> None:
    attacker, target = attack.attacker, attack.target
    if attack.weapon.every_rider and not card.warning:
        card.odds += _rider_rows(state, attack, number)
    for spell, fails in auras.threats_to(state, attacker, attack.at):
        card.odds.append(Odds(capital(spell.name), fails, f"{attacker.name} must save against it", True))
    if corrosion.would_eat(attack):
        card.notes.append(f"{target.name} will eat the {attack.weapon.name} if it hits.")
    elif would_split(target):
        card.notes.append(f"A hit splits {target.name} in two.")


def _rider_rows(state: BattleState, attack: Attack, number: int) -> Iterator[Odds]:
    """The chance that each rider works at least once."""
    made, rolls = attack.attacker.status.attacks, odds.needed_rolls(state, attack, number)
    for rider in (each for each in attack.weapon.every_rider if not each.from_wounds):
        fails = Fraction(1)
        for i, needed in enumerate(rolls):
            if rider in special_attacks.riders_of(state, attack, made + i):
                start = i - special_attacks.place_of(attack, made + i) if rider.all_hit else i
                earlier = prod(map(odds.on_d20, rolls[start:i]), start=Fraction(start >= 0))
                fails *= 1 - earlier * rider_chance(rider, attack.target, needed)
        if fails < 1:
            save = f"saves on {special_attacks.save_needed(rider, attack.target)}" * rider.save
            yield Odds(capital(rider.name), 1 - fails, save)
