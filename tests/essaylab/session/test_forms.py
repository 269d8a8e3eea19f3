import re

import numpy as np
import pytest

from essaylab.declare.types import LabError
from essaylab.session.forms import fit
from essaylab.session.publish import Publisher
from essaylab.session.results import normalise

ORANGE = np.array([[[255, 128, 0]]])


def results(column):
    return normalise({"it": {"c": column, "pairs": [[0, 1]] * len(column)}})


@pytest.mark.parametrize(
    ("image", "pixel"),
    [
        (ORANGE, [255, 128, 0, 255]),
        (ORANGE.astype(np.uint8), [255, 128, 0, 255]),
        (ORANGE.astype(np.float32) / 255, [255, 128, 0, 255]),
        (ORANGE.tolist(), [255, 128, 0, 255]),
        (ORANGE > 200, [255, 0, 0, 255]),
        ([[[0, 0, 1, 0.2]]], [0, 0, 255, 51]),
        ([[[1, np.nan, 1]]], [0, 0, 0, 0]),
        (np.array([[0x04030201]], ">u4"), [1, 2, 3, 4]),
        (np.array([[-1]], np.int32), [255, 255, 255, 255]),
    ],
)
def test_a_picture_of_any_type_becomes_rgba(image, pixel):
    (packed,) = fit("it", results([image])["it"], [["c", "rgba"]])["c"]
    assert packed.dtype == np.uint32
    assert packed.view(np.uint8).tolist() == [pixel]


@pytest.mark.parametrize(
    ("column", "form", "message"),
    [
        (np.emath.sqrt([-1, 1]), ["numbers"], "is complex"),
        ([1, "n/a"], ["numbers"], "holds the text 'n/a'"),
        (np.eye(2), ["numbers"], "has an array in each row"),
        ([[1, 2, 3]], ["beside", "pairs"], "has 3 values in row 0, where `pairs` has 2"),
        ([ORANGE], ["images", 2], "has a row of shape (1, 1, 3)"),
        ([np.zeros((0, 2))], ["images", 2], "has a row of shape (0, 2)"),
        ([np.eye(2)], ["rgba"], "has a row of shape (2, 2) and type float64"),
        ([ORANGE * 1.0], ["rgba"], "has a colour channel of 255"),
        ([ORANGE * 2], ["rgba"], "has a colour channel of 510"),
        ([("a", "y")], ["categories", [["a", "x"]]], "holds 'a', 'y', which isn't a category"),
        (["https://pictures.example/a.png"], ["addresses"], "holds https://pictures.example"),
    ],
)
def test_a_column_is_checked_at_every_setting(column, form, message):
    source = {"columns": ["c"], "forms": [["c", *form]], "thin": None}
    publisher = Publisher(None, {"sources": {"it": source}})
    publisher.publish(results([]), partial=False)
    with pytest.raises(LabError, match=re.escape(f"Column `c` of `it` {message}")):
        publisher.publish(results(column), partial=False)
