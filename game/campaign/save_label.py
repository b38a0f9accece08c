"""The label of a saved campaign, and the list of them. Neither needs the engine, so a menu can ask."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from game.content.files.errors import BadInput, bad_input, printable
from game.content.files.file_kinds import CAMPAIGN_SAVE
from game.content.files.folders import user_folder
from game.content.files.zips import BoundedZip, open_zip

FORMAT = 1
SUFFIX = ".tbcampaign"
LABEL = "company.json"
MAX_BYTES, MAX_FILES = 128 * 2**20, 520
CURE = "Use another save, or a backup of this one."

Printable = Annotated[str, Field(max_length=200), AfterValidator(printable)]


class CampaignLabel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)
    format: int
    game: Printable
    company: Printable
    campaign: Printable
    main: str  # the name of the campaign's own file
    day: int
    battles: int
    members: int
    difficulty: Printable
    iron: bool
    in_battle: bool
    ending: Printable  # its title, once the player has read up to it
    score: int | None  # in an endless campaign
    copy_of_day: bool  # the player kept it, so it is not played in; see `CampaignSave.open`
    saved: Annotated[float, Field(ge=0, lt=2**33)]  # seconds since 1970


def company_folder() -> Path:
    return user_folder("companies")


def is_campaign_save(path: Path) -> bool:
    """Judged by the suffix or the first bytes."""
    with suppress(OSError, ValueError):
        return path.suffix.casefold() == SUFFIX or (path.is_file() and CAMPAIGN_SAVE.matches(path))
    return False


@contextmanager
def open_save(path: Path) -> Iterator[tuple[CampaignLabel, BoundedZip]]:
    with open_zip(path, MAX_BYTES, MAX_FILES, CURE) as zipped:
        if LABEL not in zipped.names:
            raise bad_input(path, "", "this is not a saved campaign. Is it the right file?")
        row = json.loads(zipped.read(LABEL))
        if row["format"] > FORMAT:
            maker = printable(str(row.get("game")))[:20]
            raise bad_input(
                path, "", f"it was saved by a newer Telling Blow ({maker}). Update the game to open it."
            )
        yield CampaignLabel.model_validate(row), zipped


def saved_campaigns() -> dict[Path, CampaignLabel | BadInput]:
    """The newest first. A damaged one is listed last, with its error."""
    found: dict[Path, CampaignLabel | BadInput] = {}
    for path in sorted(company_folder().glob(f"[!.]*{SUFFIX}")):
        try:
            with open_save(path) as (label, _):
                found[path] = label
        except BadInput as error:
            found[path] = error
    return dict(sorted(found.items(), key=lambda each: -getattr(each[1], "saved", 0)))


def latest_company() -> tuple[Path, CampaignLabel] | None:
    """The one that was played last, of those that have not ended."""
    labels = ((path, each) for path, each in saved_campaigns().items() if isinstance(each, CampaignLabel))
    return next(((path, each) for path, each in labels if not (each.ending or each.copy_of_day)), None)
