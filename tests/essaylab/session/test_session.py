import json

from essaylab.session.session import Session

LAB = """
import functools
from essaylab import lab

@functools.cache
def costly(n):
    print("computing", n)
    return n * n

@lab
def square(n: int = 3):
    return {"result": costly(n)}
"""


def test_a_reply_holds_what_the_page_lacks_and_a_rehearsal_leaves_no_trace(tmp_path, capsys):
    (tmp_path / "labs.py").write_text(LAB)
    session = Session()
    session.open(tmp_path, {"labs": ["labs.py", str(tmp_path / "labs.py")]}, {"square": "labs"})

    def ask(n, **more):
        request = {"lab": "square", "state": {"n": str(n)}, "wants": {"values": ["result"]}}
        return json.loads(session.answer(json.dumps(request | more))[0])

    assert ask(3)["values"] == {"result": 9}
    assert ask(4, rehearse=True)["values"] == {"result": 16}  # which spares the session nothing
    assert ask(3)["values"] == {}
    assert ask(3, unseen="square")["values"] == {"result": 9}
    assert ask(4)["values"] == {"result": 16}
    assert capsys.readouterr().out.split()[1::2] == ["3", "4", "4"]
