"""What a message is made of, so that a test need not know its English."""

from solver.messages import Message


def codes_in(value):
    if isinstance(value, Message):
        return {value.code} | codes_in(tuple(value.values.values()))
    return set().union(*map(codes_in, value)) if isinstance(value, tuple) else set()
