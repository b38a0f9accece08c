"""Finding campaigns: the shipped ones, and those in the user's folder."""

from pathlib import Path

from game.content.campaign.bundle import USUAL_NAME, holds_campaign
from game.content.files.file_kinds import is_campaign_data
from game.content.files.folders import CAMPAIGNS, user_folder
from game.content.files.toml_reader import peek_toml
from game.content.names import folded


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
        return (
            holds_campaign(path)
            or suffix == ".zip"
            or (suffix == ".toml" and is_campaign_data(peek_toml(path)))
        )

    return list(filter(is_listed, sorted(campaign_folder().glob("[!._]*"))))


def campaign_named(name: str) -> Path | None:
    """A shipped campaign by its id or its title, or one of the user's by its file's name."""
    for key, path in shipped_campaigns().items():
        if folded(name) in (folded(key), folded(str(peek_toml(path).get("name", key)))):
            return path
    return next((each for each in user_campaign_paths() if folded(each.stem) == folded(name)), None)
