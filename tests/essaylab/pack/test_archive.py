import random

import pytest

from essaylab.pack import archive
from support.projects import unbrotli


@pytest.mark.parametrize("size", [0, 2**16 - 17, 2**16 - 16, 200_000])
def test_a_stored_pack_is_brotli_on_either_side_of_a_full_block(size):
    files = {"a": random.Random(size).randbytes(size)}
    assert archive.unpack(unbrotli(archive.stored(files))) == files
