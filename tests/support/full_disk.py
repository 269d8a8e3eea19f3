"""Running out of room without filling a disk, by a limit on the size of each file."""

import contextlib
import resource


@contextlib.contextmanager
def room_for(size):
    """Writes past `size` bytes fail, in this process and in those that it starts."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
