import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own files."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TELLING_BLOW_HOME", str(folder))
    return folder
