"""Finding campaigns: the shipped ones, and those in the user's folder."""

from pathlib import Path

from game.content.campaign.bundle import USUAL_NAME
from game.content.files.file_kinds import is_campaign_data
from game.content.files.folders import CAMPAIGNS, user_folder
from game.content.files.toml_reader import peek_toml


def shipped_campaigns() -> dict[str, Path]:
    """By id, which is the folder's name. Stories come before endless campaigns."""
    paths = sorted(CAMPAIGNS.glob(f"*/{USUAL_NAME}"))
    return {path.parent.name: path for path in sorted(paths, key=lambda x: "endless" in peek_toml(x))}


def campaign_folder() -> Path:
    return user_folder("campaigns")


def user_campaign_paths() -> list[Path]:
    """Its zips, its folders and its campaign files."""

    def is_listed(path: Path) -> bool:
        suffix = path.suffix.casefold()
        if path.is_dir():
            return any(path.glob("*.[tT][oO][mM][lL]"))
        return suffix == ".zip" or (suffix == ".toml" and is_campaign_data(peek_toml(path)))

    return list(filter(is_listed, sorted(campaign_folder().glob("[!._]*"))))
