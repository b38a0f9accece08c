"""Opening a campaign's file, folder or zip, checked and ready to play."""

import pickle
from functools import lru_cache
from pathlib import Path

from game.content.campaign.bundle import read_bundle
from game.content.campaign.campaign import Campaign
from game.content.campaign.problems import check_campaign
from game.content.files.folders import is_shipped
from game.match.library import VOCABULARY


@lru_cache(maxsize=1)
def unpickled_campaign(bundle: bytes) -> Campaign:
    """For a worker, which gets the bundle from its parent with every task."""
    return Campaign(pickle.loads(bundle), VOCABULARY)


def load_campaign(path: Path) -> Campaign:
    """Raises BadInput with every fault. The tests check the shipped ones, which spares a wait."""
    campaign = Campaign(read_bundle(path), VOCABULARY)
    if not is_shipped(path):
        check_campaign(campaign)
    return campaign
