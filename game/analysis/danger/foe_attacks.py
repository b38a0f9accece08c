"""What a foe could do to a figure in a round of segments: its blows, its shots and its special attacks."""

from game.analysis.danger.round_model import FoeAttack
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Rider
from game.rules import odds, reach, special_attacks
from game.rules.attack import Attack, damage_roll, to_hit
from game.rules.attack_rate import attacks_left
from game.rules.segments.odds_cards import damage_text


def attacks_of(view: View, foe: Figure, figure: Figure) -> list[FoeAttack]:
    """Its blow, as if it stood beside the figure, and its shot from where it stands."""
    attacks = [Attack(foe, figure, reach.melee_weapon(foe))]
    if (bow := reach.missile_weapon(foe)) and bow.ranges and foe.gap_to(figure) <= max(bow.ranges):
        shot = Attack(foe, figure, bow, shot=True)
        if not foe.gear.in_hand.melee:
            attacks.insert(0, shot)
        elif not reach.in_contact(view, foe, figure):
            attacks.append(shot)
    return [_attack(view, each) for each in attacks]


def _attack(view: View, attack: Attack) -> FoeAttack:
    foe, weapon, name = attack.attacker, attack.weapon, attack.target.name
    label = f"Hits {name}" + (" with a throw" if weapon.thrown else " with a shot") * attack.shot
    number = attacks_left(view, foe, weapon, attack.shot, attack.target)
    damage = damage_roll(attack).immunity or f"{weapon.title}: {damage_text(attack, number)}"
    return FoeAttack(label, odds.on_d20(to_hit(view, attack).needed), damage)


def special_attacks_of(foe: Figure, figure: Figure | None, catalogue: Catalogue) -> list[str]:
    """Those that its kind is known for. Which spells it has, or has left, is secret."""
    profile, unit = foe.profile, catalogue.units.entries.get(foe.profile.unit)
    riders = dict.fromkeys(rider for weapon in profile.weapons for rider in weapon.every_rider)
    others = {
        "on guard, with a free blow at any who run past": foe.guarding,
        "spells": profile.caster and not (unit and unit.abilities and not unit.spells),
        "psionics": profile.psionic,
        "a blow in the back": profile.backstab,
        "can set its weapon against a charge": any(weapon.sets for weapon in profile.weapons),
    }
    return [
        *(_rider_text(rider, figure) for rider in riders),
        *dict.fromkeys(unit.abilities if unit else ()),
        *(words for words, has in others.items() if has),
    ]


def _rider_text(rider: Rider, figure: Figure | None) -> str:
    if figure and not special_attacks.can_affect(rider, figure):
        return f"{rider.name} (not against {figure.name})"
    effect = {"death": "kills", "damage": f"{rider.dice} more damage", "hold": "holds on"}.get(rider.kind)
    roll = f"on a roll of {rider.from_roll} or more" * bool(rider.from_roll)
    details = " ".join(filter(None, (effect, roll, "unless it saves" * rider.save)))
    return f"{rider.name} ({details})" if details else rider.name
