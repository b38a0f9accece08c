from types import SimpleNamespace

import pytest

from game.cli import main


@pytest.fixture
def command(capsys):
    def call(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as leaving:
            status = leaving.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call
