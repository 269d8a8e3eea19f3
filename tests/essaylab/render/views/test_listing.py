import html
import re

from essaylab.render.views.listing import listing
from support.pages import lab_file, project


def test_a_listing_has_the_lab_file_and_only_the_functions_behind_it(tmp_path):
    files = {
        "docs/labs.py": lab_file("import tools\n@lab\ndef one():\n    return {'a': tools.outer()}"),
        "tools.py": "def inner(): return 1\ndef unused(): return 2\ndef outer(): return inner()",
    }
    code = listing(project(tmp_path, files).lab(tmp_path / "docs", "one"))
    text = html.unescape(re.sub("<[^>]*>", "", code))
    assert re.findall(r"def (\w+)|(\S+\.py)", text) == [
        ("", "docs/labs.py"),
        ("one", ""),
        ("", "tools.py"),
        ("inner", ""),
        ("outer", ""),
    ]
