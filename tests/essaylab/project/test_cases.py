from typing import Annotated

from essaylab import Menu, Slider, lab
from essaylab.project.cases import cases


def test_cases_cover_buttons_ends_and_corners_of_dependent_ranges():
    @lab
    def one(
        n: Annotated[int, Slider(1, 9)] = 5,
        k: Annotated[int, Slider(0, lambda n: n)] = 2,
        kind: Annotated[str, Menu(["a", "b", "c"])] = "a",
    ): ...

    one.preset("big", "Big", n=8)
    titles = [case["title"] for case in cases(one)]
    assert titles[:2] == ["the defaults", "`big`"]
    assert {"n=1, k=1", "n=9", "k=0", "k=5", "kind=b", "n=9, k=9, kind=c"} <= set(titles)
    assert len(titles) == len(set(titles))
