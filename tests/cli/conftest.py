import io

import pytest

from tests.host.harness import quicken
from zv.cli import main
from zv.game.record_json import write_record


@pytest.fixture
def take_in(tmp_path, capsys):
    """Import one record or spreadsheet, and give what is said about the ranking, or the complaint."""

    def run(content, *options):
        if not isinstance(content, str | bytes):
            content = write_record(content)
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["import", "--ranked", str(tmp_path / "file"), *options])
        output, errors = capsys.readouterr()
        return errors if status else output.splitlines()[1]

    return run


@pytest.fixture
def zv(tmp_path, monkeypatch, capsys):
    quicken(monkeypatch)
    monkeypatch.setenv("ZV_HOME", str(tmp_path / "host"))

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run
