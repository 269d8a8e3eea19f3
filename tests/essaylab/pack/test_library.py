from essaylab.pack import archive, library
from support.wheels import write_wheel


def test_a_file_that_python_cant_compile_stays_as_source(tmp_path):
    unfit = {
        "odd/python2.py": b"print 'hello'",
        "odd/template.py": b"class {{ name }}: pass",
        "odd/latin.py": b"name = '\xe9'",
    }
    wheel = write_wheel(tmp_path, "odd", "1", files=unfit | {"odd/then.py": "fine = True"})
    packed = archive.unpack((library.extra([wheel]) / "files.pack").read_bytes())
    files = {name.removeprefix(library.SITE_PACKAGES): packed[name] for name in packed}
    assert {name: files[name] for name in files if name.endswith(".py")} == unfit
    assert {name for name in files if name.endswith(".pyc")} == {"odd/__init__.pyc", "odd/then.pyc"}
