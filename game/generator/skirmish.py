"""Generates a skirmish. Effort is counted, not timed, so a seed gives the same file on any machine."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from game.analysis.simulation import Tally, play_battle
from game.content.files.toml_reader import TomlFile
from game.content.scenario.scenario import Scenario, build_scenario
from game.content.scenario.warband import Warband
from game.editing.definitions import moved_text
from game.generator.difficulty_search import StrengthSearch, Trial
from game.generator.dungeons.dungeon import DungeonBuilder
from game.generator.dungeons.strength import difficulty_factor
from game.generator.options import DIFFICULTIES, SkirmishOptions
from game.generator.recipe import Recipe
from game.generator.scenario_base import ScenarioBase
from game.match.library import VOCABULARY
from game.match.setup import Match
from game.workers.pool import Wanted, WorkerPool

EFFORT = 6500  # rounds fought by a figure (see Tally), in a battle of the usual size and level
_MAX_BATTLES, _MAX_DUNGEON_TRIALS = 200, 40
_MAX_DUNGEON_SEARCH, _DUNGEON_WAVE = 10, 2  # trials
_DUNGEON_EFFORT = 1.5  # times the usual, since most of a dungeon's rounds are only walking
_FORMULA_DEVIATION = 0.4  # of the logarithm of the scale that a warband needs, as measured
_WAVES = 14  # of battles, in a full effort; the foes are adjusted between them
_TOLERANCE = 0.05  # if the win rate is this near the target, the enemies are not changed
_LATE, _LATE_TOLERANCE = 0.8, 0.08  # after this share of the effort, little is left to measure new foes


@dataclass(frozen=True, slots=True)
class Skirmish:
    text: str
    scenario: Scenario
    tally: Tally  # of the battles against exactly these enemies
    seed: int
    rooms: int = 0
    folder: Path | None = None  # of its pictures, if it is made for a warband

    def text_in(self, folder: Path) -> str:
        """The text for a file in that folder, into which its pictures are copied."""
        return moved_text(self.text, self.folder, folder) if self.folder else self.text


def create_pool(size: int, low_priority: bool = False) -> WorkerPool:
    return WorkerPool(size, __name__, low_priority)


def generate(
    options: SkirmishOptions,
    seed: int,
    pool: WorkerPool,
    progress: Callable[[float], object] = lambda share: None,
    wanted: Wanted = lambda: True,
    effort: int = EFFORT,
) -> Skirmish | None:
    """Returns None if it is cancelled. Only a warband's dungeon is made with trial battles."""
    folder = options.warband.folder if options.warband else None
    if options.rooms:
        recipe = Recipe(options, seed)
        scale = _dungeon_scale(recipe, folder, pool, progress, wanted, effort) if options.warband else 1
        text = DungeonBuilder(recipe, scale).text()
        made = Skirmish(text, _playable(text, options.warband), Tally(), seed, options.rooms, folder)
        return made if wanted() else None
    pool.warm()
    base = ScenarioBase(options, seed)
    search = StrengthSearch(base.guess, DIFFICULTIES[options.difficulty])
    strength = search.best_strength
    lineup = base.enemies.lineup_for(strength)
    text, spent, tallies = base.text(lineup, strength), Tally(), defaultdict[str, Tally](Tally)

    effort = round(effort / _cost(options, lineup.size))

    def done() -> float:
        return max(spent.effort / effort, spent.battles / _MAX_BATTLES)

    while done() < 1 or not tallies[text].battles:
        if search.error_at(strength) > (_TOLERANCE if done() < _LATE else _LATE_TOLERANCE):
            strength = search.best_strength
            lineup = base.enemies.lineup_for(strength, lineup)
            text = base.text(lineup, strength)
        numbers, wave = range(spent.battles, spent.battles + _wave_size(spent, effort)), Tally()
        for result in pool.run(
            [partial(_play_trial, text, folder, seed, number) for number in numbers], wanted
        ):
            wave.add(result)
            spent.add(result)
            progress(min(1, done()))
        if not wanted():
            return None
        tallies[text].add(wave)
        search.add_trial(Trial(lineup, strength, wave.battles, wave.wins[base.company.name] + wave.draws / 2))
    return Skirmish(text, _playable(text, options.warband), tallies[text], seed, folder=folder)


def _dungeon_scale(
    recipe: Recipe,
    folder: Path | None,
    pool: WorkerPool,
    progress: Callable[[float], object],
    wanted: Wanted,
    effort: int,
) -> float:
    """A correction to the formula, which was fitted to generated parties."""
    difficulty, spent, done = recipe.options.difficulty, Tally(), 0.0
    search = StrengthSearch(1 / difficulty_factor(difficulty), DIFFICULTIES[difficulty], _FORMULA_DEVIATION)
    while done < 1 and wanted():
        dungeon, wave = DungeonBuilder(recipe, scale := search.best_strength), Tally()
        text, numbers = dungeon.text(), range(spent.battles, spent.battles + _DUNGEON_WAVE)
        for result in pool.run([partial(_play_trial, text, folder, recipe.seed, n) for n in numbers], wanted):
            wave.add(result)
            spent.add(result)
            done = max(spent.effort / (_DUNGEON_EFFORT * effort), spent.battles / _MAX_DUNGEON_SEARCH)
            progress(min(1, done))
        search.add_trial(Trial(None, scale, wave.battles, wave.wins[dungeon.company.name] + wave.draws / 2))
    return search.best_strength


def refine_odds(skirmish: Skirmish, pool: WorkerPool, wanted: Wanted) -> Iterator[Tally]:
    """Play more battles, and yield the updated tally after each."""
    tally = skirmish.tally
    first = 2 * _MAX_BATTLES  # past any that `generate` has used
    numbers = range(first + tally.battles, first + (_MAX_DUNGEON_TRIALS if skirmish.rooms else _MAX_BATTLES))
    for result in pool.run(
        (partial(_play_trial, skirmish.text, skirmish.folder, skirmish.seed, number) for number in numbers),
        wanted,
    ):
        result.add(tally)
        yield (tally := result)


def _cost(options: SkirmishOptions, foes: int) -> float:
    """The relative cost of one figure's round. The AI is slower in a crowd, or with many spells."""
    figures = options.party + foes
    return (17 + figures + 3 * options.level) / 37 * max(1, figures / 18)


def _wave_size(spent: Tally, effort: int) -> int:
    """How many battles to play in the next wave. Early on there is more to learn from each."""
    if not spent.battles:
        return 2
    affordable = effort * spent.battles // (_WAVES * max(1, spent.effort))
    return max(2, min(12, affordable, spent.battles) // 2 * 2)


@lru_cache(maxsize=2)
def _scenario(text: str, folder: Path | None) -> Scenario:
    return build_scenario(TomlFile(text, "quick skirmish", folder), VOCABULARY)


def _playable(text: str, warband: Warband | None) -> Scenario:
    """Its first side knows which warband it is, so that the survivors can go back to that."""
    scenario = _scenario(text, warband.folder if warband else None)
    if not warband:
        return scenario
    party, *others = scenario.forces
    sent = warband.as_sent(each.name for each in party.recruits[: warband.size])
    return replace(scenario, forces=(replace(party, warband=sent), *others))


def _play_trial(text: str, folder: Path | None, seed: int, number: int, wanted: Wanted) -> Tally:
    # Not the dice that `simulate` would use with this seed, so that it can be a check on these.
    return play_battle(Match(_scenario(text, folder), seed).with_ai_only(), -1 - number, wanted)
