"""The base class of a kind of spell effect. Each kind is one subclass, in one file under `effects/`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol

from game.battle.components import Affliction
from game.battle.figure import Figure
from game.battle.ruleset import Forecast
from game.battle.state import BattleState
from game.battle.view import View
from game.board.layout import Square
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Condition, Effect, Spell
from game.rules.exchange import Exchange

if TYPE_CHECKING:
    from game.rules.magic.aiming import Aim

EFFECT_KINDS: dict[str, "EffectKind"] = {}  # by name


class Appraiser(Protocol):
    """What an effect may ask the AI that is thinking of casting it. Values are in hit points."""

    view: View
    caster: Figure

    def affected(self, aim: "Aim", effect: Effect) -> list[Figure]: ...

    def is_worth_harming(self, figure: Figure) -> bool: ...

    def save_chance(self, aim: "Aim", figure: Figure) -> float: ...

    def reach_chance(self, aim: "Aim", figure: Figure) -> float:
        """The chance that the spell gets past the figure's resistance."""

    def gain(self, condition: Condition | None, figure: Figure) -> float:
        """The value to the caster's side of putting a figure under a condition."""

    def relief(self, figure: Figure, affliction: Affliction) -> float:
        """The value to the caster's side of ending a condition."""

    def opposition(self) -> int:
        """The hit points that the caster's side has still to fight."""

    def would_block_the_way(self, aim: "Aim", effect: Effect) -> bool: ...

    def is_past_turning(self, spell: Spell, undead: Figure) -> bool: ...


class EffectKind(ABC):
    name: ClassVar[str]  # an effect's `kind` in a file

    # What its data must hold.
    rolls_dice: ClassVar[bool] = False
    leaves_condition: ClassVar[bool] = False  # and so lasts some rounds
    lasts: ClassVar[bool] = False  # some rounds, even if it leaves no condition
    needs_area: ClassVar[bool] = False
    picks_figures: ClassVar[bool] = False  # it may have a `quota`, and a condition that `counts`
    spell_kind: ClassVar[str | None] = None  # the one kind of spell that has it, and has nothing else
    values: ClassVar[tuple[str, ...]] = ()  # whole numbers of its own, which go in the effect's `values`

    half_text: ClassVar[str] = "halves the damage"  # what a save does, if the spell says "half"

    # How it is aimed.
    hostile: ClassVar[bool] = True  # false if it can do no harm to a friend in its area
    wounds_fallen: ClassVar[bool] = False  # it reaches those who are down but not dead
    needs_sight: ClassVar[bool] = True  # of the square that it is aimed at
    any_number_of_targets: ClassVar[bool] = False
    aimed_at: ClassVar[Literal["wounds", "conditions", "magic", "ground"] | None] = (
        None  # if not at foes or friends
    )

    def __init_subclass__(cls) -> None:
        if cls.name in EFFECT_KINDS:
            raise TypeError(f"{cls.__name__} needs a name of its own")
        EFFECT_KINDS[cls.name] = cls()

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        """The faults in the effect's keys, each with its path inside the effect."""
        condition, counts = effect.condition, effect.condition and effect.condition.counts
        if not effect.dice.count and self.needs_dice(effect):
            yield ("dice",), 'this is missing. Add it, like `dice = "2d6"`.'
        if self.leaves_condition and not condition:
            yield ("condition",), "this is missing. Name what it leaves a figure under."
        lasts = effect.rounds or effect.rounds_per_level or effect.rounds_dice.count
        if (self.leaves_condition or self.lasts) and not lasts:
            yield ("rounds",), "it lasts no time. Add `rounds`, `rounds_per_level` or `rounds_dice`."
        if condition and not self.leaves_condition:
            yield ("condition",), 'this kind of effect leaves none. Add another, with `kind = "condition"`.'
        others = filter(None, (effect.if_saved, effect.if_strong, effect.if_spared, effect.if_evil))
        if (counts and not self.picks_figures) or any(each.counts for each in others):
            yield (), 'a condition that `counts` is only for the `condition` of a "condition". Name another.'
        if self.needs_area and not spell.area:
            yield ("kind",), "this kind of effect needs an area. Give the spell one."
        for kind in EFFECT_KINDS.values():
            if kind.spell_kind and (kind is self) != (spell.kind == kind.spell_kind):
                pair = f'a "{kind.name}" effect and a spell of `kind = "{kind.spell_kind}"`'
                yield ("kind",), f"{pair} go together. Change one."
        if effect.clings and not (spell.area and spell.area.shape == "burst"):
            yield ("clings",), "only a burst can go with a figure. Change the area, or remove this key."
        if effect.in_zone and self.aimed_at == "ground":
            yield ("in_zone",), "only an effect on figures can have this. Remove this key."
        if effect.summons and self.name != "summon":
            yield ("summons",), 'only a "summon" effect has this. Remove this key.'
        if effect.drops and self.name != "condition":
            yield ("drops",), 'only a "condition" effect has this. Remove this key.'
        if effect.if_evil and self.name != "turn":
            yield ("if_evil",), 'only a "turn" effect has this. Remove this key.'
        if effect.zone.heat and self.name != "hazard":
            yield ("zone", "heat"), 'only a "hazard" effect has this. Remove this key.'
        if effect.from_level and self.aimed_at != "conditions":
            yield ("from_level",), "only a cure has this. Remove this key."
        if effect.quota and not self.picks_figures:
            yield ("quota",), "only a condition has a quota. Remove this key."
        if effect.budget and not self.picks_figures:
            yield ("budget",), "only a condition or a slaying has a budget. Remove this key."
        if effect.ends and self.aimed_at != "conditions":
            yield ("ends",), 'this kind of effect ends nothing. Add another, with `kind = "cure"`.'
        if effect.values.keys() != set(self.values):
            cure = f"Give {', '.join(self.values)}." if self.values else "Remove this key."
            yield ("values",), f"these are not the values that this kind of effect takes. {cure}"

    def needs_dice(self, effect: Effect) -> bool:
        return self.rolls_dice

    # What it does.

    @abstractmethod
    def apply(self, exchange: Exchange, aim: "Aim", effect: Effect) -> None: ...

    def shown_targets(self, aim: "Aim", effect: Effect) -> Sequence[Figure]:
        """Whom the `SpellCast` event names, if that is not just the spell's targets."""
        return ()

    def can_defeat(self, effect: Effect, level: int, foe: Profile) -> bool:
        """Whether the effect could kill or disable a foe on whom it works."""
        conditions = effect.condition, effect.if_saved, effect.if_strong
        return bool(effect.burns) or any(each and each.disables for each in conditions)

    def waste(self, state: BattleState, aim: "Aim", effect: Effect) -> str:
        """Why an effect that is aimed at the ground would do nothing there, as a clause; or ""."""
        return ""

    # Its odds card.

    def forecast(self, state: BattleState, card: Forecast, aim: "Aim", effect: Effect) -> bool:
        """Return True if this has filled the card, in place of the usual row for each figure."""
        return False

    def outcome(self, aim: "Aim", effect: Effect, target: Figure) -> tuple[str, str]:
        """The label of a figure's row, for an effect with no condition, and the start of its working."""
        return f"{target.name} affected", ""

    def damage(self, aim: "Aim", effect: Effect, target: Figure) -> str:
        """The dice of its damage in words, if its `chance` is that of taking all the target's hit points."""
        return ""

    def chance(self, aim: "Aim", effect: Effect, target: Figure, saves: Fraction) -> Fraction:
        """The chance of `outcome` for a figure that the spell reaches, given its chance to save."""
        return 1 - saves

    # Its value to the AI, and its description.

    def most_ai_value(self, aim: "Aim") -> float:
        """An upper limit of `ai_value` that is quick to find, and saves valuing an aim that cannot win."""
        return inf

    @abstractmethod
    def ai_value(self, ai: Appraiser, aim: "Aim", effect: Effect) -> float: ...

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square] | None:
        """Where the AI might aim it at the ground. With None, it tries squares toward its foes."""
        return None

    def ai_reason(self, ai: Appraiser, aim: "Aim", action: str) -> str:
        """Why the AI used the spell, or "" for the usual sentence. `action` is like "cast sleep"."""
        return ""

    @abstractmethod
    def describe(self, effect: Effect, spell: Spell) -> str:
        """One or two sentences, for the Reference."""


def kind_of(effect: Effect) -> EffectKind:
    return EFFECT_KINDS[effect.kind]


def kinds_of(spell: Spell) -> list[EffectKind]:
    return [EFFECT_KINDS[each.kind] for each in spell.effects]


def is_harmful(spell: Spell) -> bool:
    if spell.aim in ("foes", "area") or spell.area:
        for effect in spell.effects:  # a loop, since the AI asks this very often
            if effect.whom != "friends" and EFFECT_KINDS[effect.kind].hostile:
                return True
    return False
