#!/usr/bin/env python3
"""Solves a position through ctypes: python3 solve.py 3 3 1 2 3 0 5 6 4 7 8 (rows, columns, tiles)."""
import ctypes
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char, c_char_p, c_double, c_int, c_uint16, c_void_p

OK = 0
OPTIMAL = 0


class Position(ctypes.Structure):
    _fields_ = [("rows", c_int), ("columns", c_int), ("tiles", POINTER(c_uint16))]


class Error(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", c_char * 1024)]


class Result(ctypes.Structure):
    """The library allocates it, so the first fields are enough."""

    _fields_ = [("verdict", c_int), ("limit", c_int), ("length", c_int), ("lower_bound", c_int),
                ("moves", c_char_p), ("message", c_char_p)]


def load() -> ctypes.CDLL:
    # pkg-config names no folder if the library is in one of the system's.
    flags = shlex.split(subprocess.check_output(["pkg-config", "--libs-only-L", "slidestar"], text=True))
    library = ctypes.CDLL(os.path.join(flags[0].removeprefix("-L") if flags else "", "libslidestar.so.0"))
    library.slidestar_new.restype = c_void_p
    library.slidestar_set_time_limit.argtypes = [c_void_p, c_double]
    library.slidestar_solve.argtypes = [c_void_p, POINTER(Position), POINTER(POINTER(Result)), POINTER(Error)]
    for function in library.slidestar_free, library.slidestar_release:
        function.argtypes, function.restype = [c_void_p], None
    return library


class Solver:
    """Keep one for many positions: it holds the tables."""

    def __init__(self, seconds: float) -> None:
        self.library = load()
        self.handle = self.library.slidestar_new()
        if not self.handle:
            raise MemoryError
        self.library.slidestar_set_time_limit(self.handle, seconds)

    def close(self) -> None:
        self.library.slidestar_free(self.handle)
        self.handle = None

    def solve(self, rows: int, columns: int, tiles: Sequence[int]) -> str:
        """The moves of a shortest solution. Raises ValueError, with the cause, if there is no proven one."""
        # C cannot see the length of the array, and ctypes would cut a large number short.
        if len(tiles) != rows * columns or not all(0 <= tile < 1 << 16 for tile in tiles):
            raise ValueError(f"these are not the tiles of a {rows}x{columns} board")
        position = Position(rows, columns, (c_uint16 * len(tiles))(*tiles))
        result, error = POINTER(Result)(), Error()
        if self.library.slidestar_solve(self.handle, byref(position), byref(result), byref(error)) != OK:
            raise ValueError(error.message.decode(errors="replace"))
        try:
            if result.contents.verdict != OPTIMAL:
                raise ValueError(result.contents.message.decode(errors="replace"))
            return str(result.contents.moves, "ascii")
        finally:
            self.library.slidestar_release(result)


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    solver = Solver(seconds=10)
    try:
        rows, columns, *tiles = map(int, sys.argv[1:])
        moves = solver.solve(rows, columns, tiles)
        print(f"{len(moves)} moves: {moves}")
    except ValueError as error:
        sys.exit(str(error))
    finally:
        solver.close()


if __name__ == "__main__":
    main()
