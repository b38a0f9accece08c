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


@pytest.fixture
def out(command):
    def printed(*arguments):
        result = command(*arguments)
        assert result.status == 0, result.err
        return result.out

    return printed


@pytest.fixture
def refusal(command):
    def said(*arguments, status=2):
        result = command(*arguments)
        assert result.status == status
        assert "Traceback" not in result.err
        return result.err

    return said
