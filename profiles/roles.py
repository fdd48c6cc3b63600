from enum import IntEnum


class Role(IntEnum):
    """Each role may do all that the ones before it may."""

    VISITOR = 0
    READER = 1
    EDITOR = 2
    ADMIN = 3
