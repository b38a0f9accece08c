"""Dispel magic."""

from fractions import Fraction
from functools import partial

from game.battle import events
from game.battle.components import Affliction, Zone
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.content.catalogue.records import Effect, Spell
from game.rules import mutations
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import whom_text
from game.rules.magic.forecast import MAX_ROWS


class DispelEffect(EffectKind):
    name = "dispel"
    hostile = False
    aimed_at = "magic"

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle = exchange.battle

        def ends(what: str, magic: Affliction | Zone) -> bool:
            chance = dispel_chance(aim, magic)
            roll = battle.dice.roll(
                aim.caster.name, "effect", 100, RollReason("tries to dispel", needs_at_most=chance)
            )
            battle.emit(events.Dispelled(aim.caster.name, what, roll, chance, roll <= chance))
            return roll <= chance

        for figure, affliction in spells_on(aim):
            if ends(f"what has {figure.name} {affliction.condition.name}", affliction):
                exchange.defer(partial(mutations.end_condition, battle, figure, affliction))
        for zone in zones_under(battle, aim):
            if ends(f"the {zone.name}", zone):
                exchange.defer(partial(zones.remove, battle, zone))

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        if aim.obstacle or not (aim.spell.area or aim.spell.aim == "foes"):
            return False
        found: list[tuple[str, Affliction | Zone]] = []
        found += [(f"{f.name} no longer {each.condition.name}", each) for f, each in spells_on(aim)]
        found += [(f"End the {zone.name}", zone) for zone in zones_under(state, aim)]
        for label, magic in found[:MAX_ROWS]:
            chance = Fraction(dispel_chance(aim, magic), 100)
            card.odds.append(Odds(label, chance, f"level {aim.level} against {magic.level}"))
        if not found:
            card.notes.append("There is no magic in its area now.")
        return True

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        ended = [(figure, each, dispel_chance(aim, each)) for figure, each in spells_on(aim)]
        for zone in zones_under(ai.view, aim):
            held = ((f, each) for f in ai.view.figures if f.fighting for each in f.status.afflictions)
            ended += [(f, each, dispel_chance(aim, zone)) for f, each in held if each.zone == zone.id]
        return sum(ai.relief(figure, affliction) * chance / 100 for figure, affliction, chance in ended)

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to end magic that was doing its side harm."

    def describe(self, effect: Effect, spell: Spell) -> str:
        whom = whom_text(effect, spell)
        return f"May end each spell on {whom}. The higher its user's level, the better the chance."


def dispel_chance(aim: Aim, magic: Affliction | Zone) -> int:
    """As a percentage. A caster's own magic always ends."""
    lead = aim.level - magic.level
    return 100 if magic.by == aim.caster.name else max(0, min(100, 50 + lead * (5 if lead > 0 else 2)))


def spells_on(aim: Aim) -> list[tuple[Figure, Affliction]]:
    return [(f, each) for f in dict.fromkeys(aim.targets) for each in f.status.afflictions if each.level]


def zones_under(state: BattleState, aim: Aim) -> list[Zone]:
    return [zone for zone in state.zones if not zone.effect.zone.proof and zones.touches(zone, aim.area)]
