"""The catalogue's records: plain, frozen data that battles share."""

# ruff: noqa: F403
from game.content.catalogue.records.base import *
from game.content.catalogue.records.conditions import *
from game.content.catalogue.records.effects import *
from game.content.catalogue.records.gear import *
from game.content.catalogue.records.powers import *
from game.content.catalogue.records.spells import *
from game.content.catalogue.records.tables import *
from game.content.catalogue.records.traps import *
from game.content.catalogue.records.units import *
