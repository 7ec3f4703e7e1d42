import ctypes
import json


class EngineDeadError(Exception):
    pass


def reserve(count):
    if count > 3:
        raise ValueError(f"only 3 left, wanted {count}")
    return count


def load(text):
    return json.loads(text)


def checkout():
    try:
        reserve(5)
    except ValueError as error:
        raise RuntimeError("checkout is closed") from error


def crash():
    ctypes.string_at(0)
