"""slidestar.h for ctypes, which releases the GIL during each call. Structures that may grow list their first fields."""
import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import (CFUNCTYPE, POINTER, Structure, byref, c_bool, c_char, c_char_p, c_double, c_int, c_int64, c_size_t,
                    c_uint16, c_uint64, c_void_p)
from pathlib import Path
from typing import Any

from .errors import InputError, error_for

Tiles = POINTER(c_uint16)


class Position(Structure):
    _fields_ = [("rows", c_int), ("columns", c_int), ("tiles", Tiles)]


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 1024)]


class Entry(Structure):
    _fields_ = [("position", Position), ("error", c_char_p), ("line", c_uint64), ("id", c_int64)]


class Result(Structure):
    _fields_ = [("verdict", c_int), ("limit", c_int), ("length", c_int), ("lower_bound", c_int), ("moves", c_char_p),
                ("message", c_char_p), ("algorithm", c_char_p), ("heuristic", c_char_p), ("partition", c_char_p),
                ("nodes", c_uint64), ("expanded", c_uint64), ("seconds", c_double), ("setup_seconds", c_double),
                ("peak_memory", c_size_t), ("table_memory", c_size_t), ("hints", c_char_p),
                ("hint_error", POINTER(Error)), ("cost", c_double), ("cost_bound", c_double),
                ("suggestion", c_char_p)]


class Grades(Structure):
    _fields_ = [("length", c_size_t), ("distances", POINTER(c_int)), ("better", POINTER(c_char_p)),
                ("lower_bound", c_int), ("proven", c_bool)]


class Solvability(Structure):
    _fields_ = [("solvable", c_bool), ("inversions", c_uint64), ("goal_inversions", c_uint64), ("blank_row", c_int),
                ("goal_blank_row", c_int), ("reason", c_char_p), ("explanation", c_char_p), ("swap", c_uint16 * 2)]


class Attempt(Structure):
    _fields_ = [("status", c_int), ("moves", c_char_p), ("length", c_size_t), ("cost", c_double),
                ("illegal", c_char_p), ("end", Position)]


class Event(Structure):
    _fields_ = [("kind", c_int), ("message", c_char_p), ("fraction", c_double), ("bound", c_int), ("nodes", c_uint64),
                ("seconds", c_double), ("seconds_left", c_double), ("best", c_int), ("moves", c_char_p)]


Observer = CFUNCTYPE(None, c_void_p, POINTER(Event))
Receiver = CFUNCTYPE(c_bool, c_void_p, c_size_t, POINTER(Result), POINTER(Error))
EntryReceiver = CFUNCTYPE(None, c_void_p, POINTER(Entry))

# Every pointer to data is declared as this, except strings.
P = c_void_p
STATUS = c_int
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "status_name": (c_char_p, c_int),
    "release": (None, P),
    "new": (P,),
    "clone": (P, P),
    "free": (None, P),
    "cancel": (None, P),
    "resume": (None, P),
    **{f"set_{name}": (STATUS, P, c_int) for name in ("goal", "wrap", "metric", "algorithm", "heuristic", "threads")},
    **{f"set_{name}": (STATUS, P, c_bool) for name in ("fast", "proof_only", "hints", "plain_tables")},
    **{f"set_{name}": (STATUS, P, c_double) for name in ("time_limit", "within")},
    **{f"set_{name}": (STATUS, P, c_char_p, P) for name in ("only", "costs", "partition", "cache", "checkpoint")},
    "set_memory_limit": (STATUS, P, c_size_t),
    "set_goal_position": (STATUS, P, P, P),
    "set_labels": (STATUS, P, c_char_p, c_int, c_int, P),
    "set_observer": (STATUS, P, Observer, P),
    "get_label": (c_char_p, P, c_int),
    "get_goal_size": (None, P, P, P),
    "add_table": (STATUS, P, c_char_p, P),
    "validate_settings": (STATUS, P, P),
    "solve": (STATUS, P, P, P, P),
    "suggest": (STATUS, P, P, P, P),
    "shorten": (STATUS, P, P, c_char_p, P, P),
    "solve_batch": (c_size_t, P, P, c_size_t, Receiver, P),
    "hint": (STATUS, P, P, P, P),
    "list_solutions": (STATUS, P, P, P, P, P, P),
    "estimate": (STATUS, P, P, P, P, P),
    "check": (STATUS, P, P, P, P),
    "guess_notation": (c_int, c_char_p),
    "verify": (STATUS, P, P, c_char_p, c_int, P, P),
    "review": (STATUS, P, P, c_char_p, P, P),
    "scramble": (STATUS, P, c_int, c_int, c_int, P, P, P),
    "scramble_between": (STATUS, P, c_int, c_int, c_int, c_int, P, P, P, P),
    "format_moves": (STATUS, P, P, c_char_p, c_int, P, P),
    "format_svg": (STATUS, P, P, c_char_p, c_int, c_bool, c_double, P, P),
    "reader_new": (P, c_int, c_int, c_bool, EntryReceiver, P),
    "reader_set_labels": (STATUS, P, P, P),
    "reader_feed": (c_bool, P, c_char_p, c_size_t),
    "reader_finish": (None, P),
    "reader_free": (None, P),
}


def _load() -> Any:
    suffix = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
    loaded = ctypes.CDLL(str(Path(__file__).with_name("libslidestar" + suffix)))
    for name, (result, *arguments) in FUNCTIONS.items():
        function = getattr(loaded, "slidestar_" + name)
        function.restype, function.argtypes = result, arguments
        setattr(loaded, name, function)
    return loaded


library = _load()


def encode(text: str) -> bytes:
    if "\0" in text:
        raise InputError("text cannot have a NUL character", "bad-input")
    return text.encode()


def decode(text: bytes | None) -> str:
    """A message may have been cut in the middle of a character."""
    return (text or b"").decode(errors="replace")


def exception_for(status: int, message: bytes) -> Exception:
    return error_for(decode(library.status_name(status)), decode(message))


def call(function: Any, *arguments: Any) -> None:
    """Calls a function whose last argument is the error, and raises that."""
    error = Error()
    if function(*arguments, byref(error)):
        raise exception_for(error.status, error.message)


@contextmanager
def released(pointer: Any) -> Iterator[Any]:
    """For a pointer that the library is about to fill in."""
    try:
        yield pointer
    finally:
        library.release(pointer)


def call_for_text(function: Any, *arguments: Any) -> str:
    with released(c_char_p()) as text:
        call(function, *arguments, byref(text))
        return decode(text.value)
