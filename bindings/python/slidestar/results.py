"""What the calls return."""
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from .errors import Error, InputError

Board = tuple[tuple[int | str, ...], ...]
"""Rows of tiles, with 0 for the blank; under a goal in labels, rows of labels."""


@dataclass(frozen=True)
class Result:
    """The answer for one position. "solved" has moves without a proof, and "limit" has only the lower bound."""

    status: Literal["optimal", "unsolvable", "limit", "solved"]
    length: int | None
    moves: str | None
    lower_bound: int
    cost: float | None
    cost_bound: float
    message: str
    """Why there is no solution, or which limit was reached."""
    algorithm: str
    heuristic: str
    nodes: int
    seconds: float
    suggestion: str | None
    """From Solver.suggest: the first move, which is empty at the goal."""
    _draw: Callable[[float], str] | None = field(default=None, repr=False, compare=False)

    def svg(self, seconds_per_move: float = 0.3) -> str:
        """The solution as an animated picture."""
        if not self._draw:
            raise InputError("there is no solution to draw, or the result is a copy", "bad-argument")
        return self._draw(seconds_per_move)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except Error:
            return None

    def __getstate__(self) -> dict[str, Any]:
        """Drawing needs the solver, which cannot be sent to another process."""
        return {**self.__dict__, "_draw": None}


@dataclass(frozen=True)
class Solvability:
    """It is true if the position is solvable."""

    solvable: bool
    reason: str
    explanation: str
    inversions: int
    blank_row: int
    """The bottom row is 1."""
    swap: tuple[int | str, ...]
    """Two tiles whose exchange makes an unsolvable position solvable; none if there are no such."""

    def __bool__(self) -> bool:
        return self.solvable


@dataclass(frozen=True)
class Attempt:
    """Where a person's moves lead. It is true if they reach the goal."""

    status: Literal["valid", "unfinished", "illegal"]
    length: int
    """The number of legal moves."""
    cost: float
    end: Board
    illegal_move: str | None

    def __bool__(self) -> bool:
        return self.status == "valid"


@dataclass(frozen=True)
class Grade:
    attempt: Attempt
    distances: tuple[int, ...]
    """The optimum before each legal move, and after the last; unless `proven`, the best length found."""
    better: tuple[str, ...]
    """For each move that lost ground a better one, as where the blank goes; for any other, empty."""
    lower_bound: int
    proven: bool

    @property
    def optimum(self) -> int | None:
        """None without a proof."""
        return self.distances[0] if self.distances[0] == self.lower_bound else None

    @property
    def lost_ground(self) -> tuple[int, ...]:
        """The numbers, from 1, of the moves that came no nearer to the goal."""
        return tuple(move for move in range(1, len(self.distances)) if self.distances[move] >= self.distances[move - 1])


@dataclass(frozen=True)
class Progress:
    """A "note" has a message, a "build" also its fraction, and a "search" the other fields."""

    kind: Literal["note", "build", "search"]
    message: str
    fraction: float
    bound: int
    nodes: int
    seconds: float
    best: int | None
    """The length of the best solution so far."""
    moves: str | None
    """That solution, with a letter for each step of the blank, if it is of the position that is being solved."""
