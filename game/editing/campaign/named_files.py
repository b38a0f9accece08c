"""What the editor needs to know of the files that a campaign names: titles, figures and definitions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.content.campaign.bundle import folder_bundle, member_name
from game.content.campaign.campaign import Campaign
from game.content.catalogue.catalogue import TABLES, Catalogue, default_catalogue
from game.content.files.errors import BadInput, collected_warnings, printable
from game.content.files.picture_paths import picture_path
from game.content.files.toml_reader import peek_toml
from game.content.names import folded
from game.content.scenario.scenario import Force, Scenario, read_scenario
from game.content.scenario.warband_placement import kept_recruits
from game.editing.campaign import to_toml
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.draft import CampaignDraft
from game.match.difficulty import default_side
from game.match.library import VOCABULARY


class NamedFiles:
    def __init__(self, document: CampaignDocument) -> None:
        self._document = document
        self.stamps: dict[str, tuple[int, int]] = {}  # by name, of each file that exists
        self._titles: dict[tuple[str, object], str] = {}

    def path_of(self, name: str) -> Path | None:
        """None unless it is a file in the campaign's folder."""
        with suppress(ValueError, OSError):
            path = picture_path(self._document.folder, member_name(name))
            return path if path.is_file() else None
        return None

    def _names(self) -> Iterator[str]:
        draft = self._document.draft
        yield from (draft.get(("battles", each, "scenario"), "") for each in draft.ids("battles"))
        yield from draft.get(("companies",), ())

    def refresh(self) -> None:
        self.stamps = {}
        for name in self._names():
            with suppress(OSError):
                if path := self.path_of(name):
                    self.stamps[name] = (found := path.stat()).st_mtime_ns, found.st_size

    def title(self, name: str) -> str:
        """The name that a scenario or a warband gives itself, or else its file's."""
        if (key := (name, self.stamps.get(name))) not in self._titles:
            path = self.path_of(name)
            self._titles[key] = file_title(path) if path else printable(name)
        return self._titles[key]

    def forces(self, battle: str) -> list[Force]:
        """Raises BadInput or ValueError if the battle's scenario cannot be read."""
        return [each for each in self._scenario(battle).forces if each.recruits]

    def others(self, battle: str) -> list[Force]:
        """As `forces`, without the figures that the company replaces."""
        scenario = self._scenario(battle)
        if not any(each.recruits for each in scenario.forces):
            raise ValueError("It has no figures yet. Press “Edit the scenario”, and place some.")
        side = folded(self._document.draft.get(("battles", battle, "side")) or default_side(scenario))
        forces = (
            replace(x, recruits=tuple(kept_recruits(scenario, x))) if folded(x.name) == side else x
            for x in scenario.forces
        )
        return [each for each in forces if each.recruits]

    def _scenario(self, battle: str) -> Scenario:
        if not (path := self.path_of(self._document.draft.get(("battles", battle, "scenario"), ""))):
            raise ValueError("Its scenario's file is missing.")
        with collected_warnings():
            return read_scenario(path, VOCABULARY, self._document.draft.value(("rules",)))

    def catalogue(self) -> Catalogue:
        """With the campaign's own definitions and its companies', unless they have a fault."""
        draft = self._document.draft
        keys = {key: value for key in (*TABLES, "companies") if (value := draft.get((key,)))}
        with suppress(BadInput, ValueError), collected_warnings():
            text = to_toml.dump(CampaignDraft({**keys, "endless": True}))
            return Campaign(folder_bundle(self._document.file_path, text), VOCABULARY).catalogue()
        return default_catalogue()


def file_title(path: Path, default: str = "") -> str:
    names = (str(value) for key, value in peek_toml(path).items() if folded(key) == "name")
    return printable(next(names, default or path.stem))[:80]
