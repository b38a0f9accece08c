"""The player's settings, and reading and writing their file."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from game.content.files.errors import BadInput
from game.content.files.folders import user_folder
from game.content.files.toml_reader import Form, Whole
from game.content.files.user_files import load_preferences, save_preferences
from game.window.keys.keymap import Bindings, validate_bindings

FORMAT = 1
MIN_SCALE, MAX_SCALE = 70, 125
Speed = Literal["slow", "normal", "fast", "instant"]
SPEED_NAMES: tuple[Speed, ...] = get_args(Speed)
WheelUse = Literal["automatic", "zoom", "pan"]
WHEEL_USES: tuple[WheelUse, ...] = get_args(WheelUse)


def _lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class Settings(Form):
    format: Annotated[Whole, Field(ge=1)] = FORMAT
    volume: Annotated[Whole, Field(ge=0, le=100)] = 70
    muted: bool = False
    scale: Annotated[Whole, Field(ge=MIN_SCALE, le=MAX_SCALE)] = 100  # per cent of what fits the window
    full_screen: bool = False
    reduced_motion: bool = False
    speed: Annotated[Speed, BeforeValidator(_lower_case)] = "normal"
    wheel: Annotated[WheelUse, BeforeValidator(_lower_case)] = "automatic"  # what it does on a mat
    keys: Annotated[Bindings, AfterValidator(validate_bindings)] = Field(default_factory=dict)


def settings_file() -> Path:
    return user_folder("settings.toml")


def read_settings() -> tuple[Settings, BadInput | None]:
    return load_preferences(settings_file(), Settings, FORMAT)


def write_settings(before: Settings, after: Settings) -> None:
    save_preferences(settings_file(), before, after, FORMAT)
