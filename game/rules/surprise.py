"""Who is caught off guard as the battle begins, and for how many segments."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Phase, Surprised
from game.battle.systems import System

USUAL_CHANCE = 2  # in 6
MAX_SEGMENTS = 2


class SurpriseSystem(System):
    phases = (Phase.START,)

    def process(self, battle: Battle) -> None:
        if not battle.scenario.surprise or len({each.identity.team for each in battle.figures}) < 2:
            return
        members = {side: [f for f in battle.figures if f.side == side] for side in sorted(battle.sides)}
        rolls, caught = {}, {}
        for side, figures in members.items():
            if figures:
                stealth = max(foe.profile.surprises_on for foe in battle.foes(figures[0]))
                chance = stealth - USUAL_CHANCE + min(figure.profile.surprised_on for figure in figures)
                rolls[side] = battle.dice.roll(side, "surprise", 6)
                caught[side] = rolls[side] if rolls[side] <= chance else 0
        for side, roll in rolls.items():
            # If the enemy is surprised too, only the difference counts.
            enemy = min(caught[foe.side] for foe in battle.foes(members[side][0]))
            segments = min(MAX_SEGMENTS, max(0, caught[side] - enemy))
            battle.emit(events.SurpriseRolled(side, roll, segments))
            for figure in members[side] if segments else ():
                if segments > figure.profile.reaction:
                    battle.add(figure, Surprised(segments - figure.profile.reaction))
        battle.clock.surprise = max((each.segments for _, each in battle.query(Surprised)), default=0)
