"""The available rule sets and AI levels, and the scenarios: the shipped ones and the player's own."""

from functools import cached_property
from pathlib import Path

from game.ai.levels import AI_LEVELS
from game.battle.ruleset import RuleSet
from game.content.files.errors import BadInput, Problem, collected_warnings
from game.content.files.folders import SCENARIOS, Stamps, file_stamps, user_folder
from game.content.files.toml_reader import peek_strings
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
    return list(filter(_is_toml, _stamps()))


def _is_toml(path: Path) -> bool:
    return path.suffix.casefold() == ".toml"


def _stamps() -> Stamps:
    return file_stamps(user_folder("scenarios"))


class ScenarioFile:
    """A file in a list. It is read when it is first asked about, so a long list opens at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[Problem] = []  # to be shown when it is chosen

    @cached_property
    def found(self) -> Scenario | BadInput:
        with collected_warnings() as self.warnings:
            try:
                scenario = read_scenario(self.path, VOCABULARY)
            except BadInput as error:
                return error
        return BadInput([scenario.unplayable]) if scenario.unplayable else scenario

    @property
    def is_read(self) -> bool:
        return "found" in vars(self)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Why it cannot be played."""
        return self.found.problems if isinstance(self.found, BadInput) else ()

    @property
    def scenario(self) -> Scenario:
        """Raises BadInput if it has `problems`."""
        if isinstance(self.found, BadInput):
            raise self.found
        return self.found

    @cached_property
    def search_text(self) -> str:
        """Its title, its file's name and its rules. No figure is built for this."""
        keys = peek_strings(self.path)
        rules = keys.get("rules") or next(iter(RULE_SETS))
        return f"{keys.get('name') or self.path.stem},{self.path.stem},{rules}"


class UserScenarios:
    """The player's scenarios, the newest first."""

    def __init__(self) -> None:
        self.files: list[ScenarioFile] = []
        self._stamps: Stamps = {}
        self._library_stamps: Stamps = {}

    def refresh(self) -> bool:
        """Forget whatever may have changed. Returns True if the folder or the library has changed."""
        before, self._stamps = self._stamps, _stamps()
        library_before, self._library_stamps = self._library_stamps, file_stamps(user_folder("library"))
        if (before, library_before) == (self._stamps, self._library_stamps):
            return False
        unchanged = {
            file.path: file
            for file in self.files
            if (before[file.path], library_before) == (self._stamps.get(file.path), self._library_stamps)
            and not (file.is_read and (file.problems or file.scenario.picture))  # another file may matter
        }
        paths = sorted(filter(_is_toml, self._stamps), key=lambda path: -self._stamps[path][0])
        self.files = [unchanged.get(path) or ScenarioFile(path) for path in paths]
        return True


def load(name: str, rules: str | None = None) -> Scenario:
    """Load a scenario by a shipped id, or else by a path."""
    return read_scenario(shipped().get(name) or Path(name), VOCABULARY, rules)
