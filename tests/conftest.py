import pytest

from game.battle.battle import Battle
from game.battle.orders import Refused


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own files."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TELLING_BLOW_HOME", str(folder))
    return folder


@pytest.fixture
def refusals(monkeypatch):
    """Every order that a battle refuses, with the reason. The AI itself passes over them in silence."""
    refused, give = [], Battle.give

    def recording(battle, order):
        try:
            give(battle, order)
        except Refused as reason:
            refused.append((order, str(reason)))
            raise

    monkeypatch.setattr(Battle, "give", recording)
    return refused
