"""What a battle adds to a member's history, from the events of that battle."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.battle import events
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.content.phrases import counted, listed, some_listed, with_article
from game.match.outcomes import Outcome
from game.rules.dying import BLEEDING, WOUNDS

_NOTABLE_DICE = 2  # more than the member has


@dataclass(frozen=True, slots=True)
class BattleFacts:
    battle: Battle
    outcomes: Mapping[str, Outcome]

    def called(self, name: str) -> str:
        """A figure that has only a number is "an orc"."""
        figure = self.battle.find_figure(name)
        return with_article(figure.profile.unit) if figure and name[-1:].isdecimal() else name

    def felled_by(self, figure: Figure) -> list[Figure]:
        sides = self.battle.sides
        victims = (self.battle.figure(each.who) for each in self.outcomes.values() if each.by == figure.name)
        return [
            x for x in victims if sides[x.own_side].team != sides[figure.own_side].team and not x.summoned
        ]

    def achievements(self, figure: Figure) -> list[str]:
        """Its kills, with those that had a name or outmatched it, and the friends that it saved."""
        felled, least = self.felled_by(figure), figure.profile.hit_dice.dice + _NOTABLE_DICE
        notable = [x for x in felled if not x.name[-1:].isdecimal() or x.profile.hit_dice.dice >= least]
        names = list(dict.fromkeys(self.called(each.name) for each in notable))
        if len(names) == len(felled):
            kills = f"Felled {listed(names)}."
        else:
            kills = (
                f"Felled {counted(len(felled), 'foe')}"
                + f", among them {some_listed(names)}" * bool(names)
                + "."
            )
        tended = (
            e.target for e in self.battle.events if isinstance(e, events.Tended) and e.who == figure.name
        )
        saved = list(dict.fromkeys(tended))
        return [kills] * bool(felled) + [f"Bound the wounds of {listed(saved)}."] * bool(saved)

    def struck_down_by(self, figure: Figure) -> str:
        """Such as " by an ogre", or nothing."""
        return f" by {self.called(by)}" if (by := self.outcomes[figure.name].by) else ""

    def cause_of_death(self, figure: Figure) -> str:
        outcome = self.outcomes[figure.name]
        killer = self.called(outcome.finished_by or outcome.by)
        if outcome.cause == BLEEDING:
            return f"struck down{self.struck_down_by(figure)}, and bled to death"
        means = f" ({outcome.cause})" * (outcome.cause not in ("", WOUNDS))
        return "slain" + f" by {killer}" * bool(killer) + means
