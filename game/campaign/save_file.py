"""`CampaignSave`: a run and its one file, which also holds the campaign's files and any battle under way.

Each change replaces the whole file at once. So a battle is either still in it, or has been settled.
"""

import json
import time
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Self, TypeVar

from pydantic import ValidationError

from game import __version__
from game.campaign import debrief, missions
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.save_label import CURE, FORMAT, LABEL, SUFFIX, CampaignLabel, company_folder, open_save
from game.campaign.state import CampaignState, Mission
from game.campaign.validation import check_run
from game.content.campaign.bundle import CampaignBundle, member_name
from game.content.campaign.campaign import Campaign
from game.content.files.errors import BadInput, bad_input, warn
from game.content.files.file_kinds import CAMPAIGN_SAVE
from game.content.files.file_names import unused_path
from game.content.files.writing import Conflict, UserFile
from game.content.files.zips import BoundedZip, zip_bytes
from game.match.history import BattleHistory
from game.match.library import VOCABULARY
from game.match.setup import Match
from game.saves.save_and_load import read_save

T = TypeVar("T")
_STATE, _BEFORE, _BATTLE = "state.json", "before-battle.json", "battle.tbsave"
_TEXTS, _PICTURES = "texts.json", "pictures/"


class CampaignSave:
    """If a write fails, BadInput is raised, and the change stays in memory until one succeeds."""

    def __init__(self, run: CampaignRun, file: UserFile) -> None:
        self.run, self._file = run, file
        self._before: CampaignState | None = None  # the camp as it was left for the last battle
        self._battle: bytes | None = None
        self.is_written = True  # False from a failed write until the next that succeeds
        self._lock = RLock()  # a thread stores the battle
        self._texts = json.dumps(dict(run.campaign.bundle.texts))

    @property
    def path(self) -> Path:
        return self._file.path

    @classmethod
    def create(cls, run: CampaignRun) -> Self:
        """Nothing is written until the first `write` or change."""
        return cls(run, _new_file(run.state.name))

    @classmethod
    def open(cls, path: Path) -> Self:
        """A copy that the player kept stays as it is, and play goes on in a new file."""
        file = UserFile.seen(path, CAMPAIGN_SAVE)
        with open_save(path) as (label, zipped):
            campaign = Campaign(_bundle(path, label, zipped), VOCABULARY)
            run = _read_run(path, campaign, zipped, _STATE)
            save = cls(run, _new_file(run.state.name) if label.copy_of_day else file)
            save._before = (
                _read_run(path, campaign, zipped, _BEFORE).state if _BEFORE in zipped.names else None
            )
            save._battle = zipped.read(_BATTLE) if _BATTLE in zipped.names and run.state.mission else None
        return save

    def change(self, action: Callable[[CampaignRun], T]) -> T:
        """Do something in camp, and save. If it raises CampRefusal, nothing has changed."""
        if self.run.state.mission:
            raise CampRefusal("The company is away on a job.")
        result = action(changed := self.run.copy())
        self._commit(changed)
        return result

    def set_out(self, job_id: str) -> Match:
        before = self.run
        match = missions.set_out(changed := before.copy(), job_id)
        self._before = None if before.state.iron else before.state
        self._commit(changed)
        return match

    def store_battle(self, mission: Mission, data: bytes) -> None:
        """`data` is a battle's save. One that comes after its mission is over is ignored."""
        with self._lock:
            if mission == self.run.state.mission:
                self._battle = data
                self.write()

    def load_battle(self) -> BattleHistory | None:
        """None if the mission's battle has not begun. Raises BadInput if it is damaged."""
        if self._battle is None:
            return None
        history, mission = read_save(self.path, self._battle), self.run.state.mission
        if not mission or history.match.seed != mission.seed:
            raise bad_input(
                self.path, _BATTLE, f"this is not the battle that the company set out for. {CURE}"
            )
        return history

    def finish_battle(self, history: BattleHistory) -> None:
        """It does nothing if that battle has been settled already."""
        with self._lock:
            if (mission := self.run.state.mission) and history.match.seed == mission.seed:
                debrief.settle(changed := self.run.copy(), history.battle)
                self._commit(changed)

    @property
    def can_go_back(self) -> bool:
        return self._before is not None

    def go_back(self) -> None:
        """To the camp as it was before the last battle, which will have new dice."""
        if not self._before:
            raise CampRefusal("There is no battle to go back on.")
        run = CampaignRun(self.run.campaign, self._before).copy()
        run.state.retries, self._before = self.run.state.retries + 1, None
        self._commit(run)

    def keep_copy(self) -> Path:
        state = self.run.state
        if state.iron:
            raise CampRefusal("An iron company has only one save.")
        title = f"{state.name} day {state.day}"
        return UserFile.create(company_folder(), title, SUFFIX, CAMPAIGN_SAVE, self._bytes(is_copy=True)).path

    def _commit(self, run: CampaignRun) -> None:
        with self._lock:
            self.run, self._battle = run, None
            self.write()

    def write(self) -> None:
        """If another copy of the game has written the file, that is left alone and a new one is begun."""
        with self._lock:
            data, self.is_written = self._bytes(), False
            try:
                self._file.write(data)
            except Conflict as conflict:
                self._file = UserFile.create(
                    company_folder(), self.run.state.name, SUFFIX, CAMPAIGN_SAVE, data
                )
                warn(
                    str(conflict.path), f"{conflict.cause}, so the company is now saved as {self.path.name}."
                )
            self.is_written = True

    def _label(self, is_copy: bool) -> CampaignLabel:
        campaign, state = self.run.campaign, self.run.state
        return CampaignLabel(
            format=FORMAT,
            game=__version__,
            company=state.name,
            campaign=campaign.name,
            main=campaign.bundle.main,
            day=state.day,
            battles=len(state.results),
            members=len(state.members),
            difficulty=state.difficulty,
            iron=state.iron,
            in_battle=bool(state.mission),
            ending=state.ending.title if state.ending and state.read >= len(state.journal) else "",
            score=state.score if campaign.form.endless else None,
            copy_of_day=is_copy,
            saved=time.time(),
        )

    def _bytes(self, is_copy: bool = False) -> bytes:
        states = {_STATE: self.run.state, _BEFORE: self._before}
        texts = {name: each.model_dump_json(exclude_defaults=True) for name, each in states.items() if each}
        packed = {_PICTURES + name: data for name, data in self.run.campaign.bundle.pictures.items()}
        packed |= {_BATTLE: self._battle} if self._battle else {}
        return zip_bytes(
            {LABEL: self._label(is_copy).model_dump_json(), **texts, _TEXTS: self._texts}, packed
        )


def _new_file(title: str) -> UserFile:
    return UserFile(unused_path(company_folder(), title, SUFFIX), CAMPAIGN_SAVE)


def _bundle(path: Path, label: CampaignLabel, zipped: BoundedZip) -> CampaignBundle:
    texts = {member_name(name): str(text) for name, text in json.loads(zipped.read(_TEXTS)).items()}
    names = (each for each in zipped.names if each.startswith(_PICTURES))
    pictures = {member_name(name.removeprefix(_PICTURES)): zipped.read(name) for name in names}
    return CampaignBundle(str(path), label.main, texts, pictures)


def _read_run(path: Path, campaign: Campaign, zipped: BoundedZip, part: str) -> CampaignRun:
    try:
        check_run(run := CampaignRun(campaign, CampaignState.model_validate_json(zipped.read(part))))
    except ValidationError as error:
        place = ", ".join(map(str, (part, *error.errors()[0]["loc"])))
        raise bad_input(path, place, f"the save is damaged: this makes no sense. {CURE}") from None
    except (ValueError, CampRefusal, BadInput) as error:
        raise bad_input(path, part, f"the save is damaged: {str(error)[:300].rstrip('.')}. {CURE}") from None
    return run
