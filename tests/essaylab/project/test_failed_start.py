"""What an author sees when Pyodide can't start."""

import pytest

from essaylab.errors import SetupError
from essaylab.pack import archive, library
from essaylab.project.engine import Engine


def test_a_damaged_library_gives_its_cause_and_the_fix_and_no_minified_source(
    tmp_path, monkeypatch, capfd
):
    files = archive.unpack((library.base() / "files.pack").read_bytes())
    kept = {path: content for path, content in files.items() if "/numpy/" not in path}
    (tmp_path / "files.pack").write_bytes(archive.pack(kept))
    monkeypatch.setattr(library, "base", lambda: tmp_path)
    with pytest.raises(SetupError, match="Delete essaylab's cache"):
        Engine().start()
    said = capfd.readouterr().err
    assert "numpy" in said
    assert max(map(len, said.splitlines())) < 500
