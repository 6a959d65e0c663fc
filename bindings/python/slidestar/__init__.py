"""Provably shortest solutions of sliding-tile puzzles.

Each function here takes the options of Solver as keywords, and is described with its method there.
"""
from collections.abc import Iterable
from typing import Any

from ._boards import BoardLike, Size
from ._native import decode, library
from .errors import Error, FileError, InputError, LimitError, UnsolvableError
from .results import Attempt, Board, Grade, Progress, Result, Solvability
from .solver import Length, Solver

__all__ = ["Attempt", "Board", "BoardLike", "Error", "FileError", "Grade", "InputError", "LimitError", "Progress",
           "Result", "Solvability", "Solver", "UnsolvableError", "check", "estimate", "grade", "hint", "scramble",
           "shorten", "solve", "verify"]
__version__ = decode(library.version())


def solve(board: BoardLike, **options: Any) -> Result:
    """A shortest solution."""
    return Solver(**options).solve(board)


def check(board: BoardLike, **options: Any) -> Solvability:
    """Whether the position is solvable, and why."""
    return Solver(**options).check(board)


def hint(board: BoardLike, **options: Any) -> tuple[str, ...]:
    """Every first move of a shortest solution."""
    return Solver(**options).hint(board)


def estimate(board: BoardLike, **options: Any) -> float:
    """The value of a heuristic, with no search."""
    return Solver(**options).estimate(board)


def verify(board: BoardLike, moves: str | Iterable[int | str], **options: Any) -> Attempt:
    """Where the moves lead."""
    return Solver(**options).verify(board, moves)


def grade(board: BoardLike, moves: str | Iterable[int | str], **options: Any) -> Grade:
    """The moves beside the optimum."""
    return Solver(**options).grade(board, moves)


def shorten(board: BoardLike, moves: str | Iterable[int | str], **options: Any) -> Result:
    """A solution no longer than the given one."""
    return Solver(**options).shorten(board, moves)


def scramble(size: Size | None = None, *, length: Length | None = None, seed: int | None = None,
             **options: Any) -> Board:
    """A solvable position."""
    return Solver(**options).scramble(size, length=length, seed=seed)
