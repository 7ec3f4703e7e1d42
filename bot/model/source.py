"""Where a finding was read."""

from enum import IntEnum


class Source(IntEnum):
    """The later, the more it is trusted."""

    PROSE = 0  # a title or a sentence, which only proposes a test
    FIELD = 1  # the answer to a form's question, or a filing bot's template
    OUTPUT = 2  # what a runner or another program printed
    JUNIT = 3
