"""The available rule sets and AI levels, and the scenarios: the shipped ones and the player's own."""

from pathlib import Path

from game.ai.levels import AI_LEVELS
from game.battle.ruleset import RuleSet
from game.content.files.errors import BadInput, Problem, collected_warnings
from game.content.files.folders import SCENARIOS, Stamps, file_stamps, user_folder
from game.content.scenario.scenario import Scenario, Vocabulary, read_scenario
from game.rules.balanced import Balanced
from game.rules.classic import Classic
from game.rules.magic import EFFECT_KINDS
from game.rules.revised import Revised

RULE_SETS: dict[str, type[RuleSet]] = {rules.name: rules for rules in (Revised, Classic, Balanced)}
EFFECT_CHECKS = {name: kind.faults for name, kind in EFFECT_KINDS.items()}
VOCABULARY = Vocabulary(
    {name: rules.options for name, rules in RULE_SETS.items()}, list(AI_LEVELS), EFFECT_CHECKS
)


def shipped() -> dict[str, Path]:
    """The shipped scenarios by id, which is the file's stem."""
    return {path.stem: path for path in sorted(SCENARIOS.glob("*.toml"))}


def user_scenario_paths() -> list[Path]:
    return [path for path in _stamps() if path.suffix.casefold() == ".toml"]


def _stamps() -> Stamps:
    return file_stamps(user_folder("scenarios"))


class UserScenarios:
    """The player's scenarios, the newest first. A faulty file gives its error, and hides no other."""

    def __init__(self) -> None:
        self.found: dict[Path, Scenario | BadInput] = {}
        self.warnings: dict[Path, list[Problem]] = {}  # to be shown when one is chosen
        self._stamps: Stamps = {}
        self._library_stamps: Stamps = {}

    def refresh(self) -> bool:
        """Reread whatever may have changed. Returns True if the folder has changed."""
        before, self._stamps = self._stamps, _stamps()
        if (stamps := file_stamps(user_folder("library"))) != self._library_stamps:
            self._library_stamps, before, self.found = stamps, {}, {}
            if not self._stamps:
                return True
        if before == self._stamps:
            return False
        paths = [path for path in user_scenario_paths() if path in self._stamps]
        paths.sort(key=lambda path: -self._stamps[path][0])
        unchanged = {
            path: each
            for path, each in self.found.items()
            if isinstance(each, Scenario) and not each.picture and before[path] == self._stamps.get(path)
        }
        self.found = {path: unchanged.get(path) or self._read(path) for path in paths}
        return True

    def _read(self, path: Path) -> Scenario | BadInput:
        with collected_warnings() as self.warnings[path]:
            try:
                return read_scenario(path, VOCABULARY)
            except BadInput as error:
                return error


def load(name: str, rules: str | None = None) -> Scenario:
    """Load a scenario by a shipped id, or else by a path."""
    return read_scenario(shipped().get(name) or Path(name), VOCABULARY, rules)
