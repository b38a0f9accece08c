"""The rule sets and minds on offer, and the shipped scenarios."""

from pathlib import Path

from game.ai.commander import MINDS
from game.battle.ruleset import RuleSet
from game.content.errors import bad_input
from game.content.folders import SCENARIOS
from game.content.names import folded, suggestion
from game.content.scenario import Scenario, Vocabulary, read_scenario
from game.rules.balanced import Balanced
from game.rules.classic import Classic
from game.rules.revised import Revised

RULE_SETS: dict[str, type[RuleSet]] = {rules.name: rules for rules in (Revised, Classic, Balanced)}
VOCABULARY = Vocabulary({name: rules.options for name, rules in RULE_SETS.items()}, list(MINDS))


def shipped() -> dict[str, Path]:
    """By id, which is the file's name."""
    return {path.stem: path for path in sorted(SCENARIOS.glob("*.toml"))}


def load(name: str, rules: str | None = None) -> Scenario:
    """From a file, or else a shipped scenario's id or title."""
    return read_scenario(_find(name), VOCABULARY, rules)


def _find(name: str) -> Path:
    path = Path(name)
    try:
        if path.is_file() or len(path.parts) > 1:
            return path
    except (OSError, ValueError):
        return path  # reading it will say what is wrong
    known = shipped()
    for with_titles in (False, True):  # a title costs a reading of every file
        if with_titles:
            known |= {read_scenario(each, VOCABULARY).name: each for each in known.values()}
        for key, each in known.items():
            if folded(key) == folded(name).removesuffix(".toml"):
                return each
    if path.exists():
        return path
    raise bad_input(name, "", f"there is no such file or shipped scenario. {suggestion(name, known)}")
