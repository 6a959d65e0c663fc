"""The Solver class."""
import functools
import operator
import os
import secrets
from collections.abc import Callable, Iterable
from ctypes import POINTER, byref, c_double, c_int, c_size_t, c_uint64
from typing import Any, Literal, TypeVar, get_args

from . import _boards, _native
from ._boards import ANY_SIZE, BoardLike, Size
from ._handle import Handle
from ._native import call, call_for_text, decode, encode, exception_for, library, released
from .errors import InputError, LimitError
from .results import Attempt, Board, Grade, Progress, Result, Solvability

T = TypeVar("T")
Path = str | os.PathLike[str]
Length = int | tuple[int, int]

# Each lists its names in the order of the library's enumeration.
Goal = Literal["blank-last", "blank-first", "spiral", "rows", "fringe"]
Wrap = Literal["none", "left-right", "top-bottom", "both"]
Metric = Literal["single", "multi"]
Algorithm = Literal["auto", "ida", "astar", "bfs", "iddfs", "beam"]
Heuristic = Literal["auto", "misplaced", "manhattan", "linear-conflict", "pdb", "walking-distance", "learned"]
Notation = Literal["blank", "tile", "numbers", "words"]
Verdict = Literal["optimal", "unsolvable", "limit", "solved"]
AttemptStatus = Literal["valid", "unfinished", "illegal"]
OPTIMAL, UNSOLVABLE = 0, 1
INT_MAX = 2**31 - 1


def _choice(option: str, name: str, choices: Any) -> int:
    names = get_args(choices)
    if name not in names:
        raise InputError(f"{option} cannot be {name!r}: expected {', '.join(names)}", "bad-argument")
    return names.index(name)


def _within(option: str, number: int, least: int, most: int) -> int:
    """ctypes would cut a large number short."""
    if not least <= operator.index(number) <= most:
        raise InputError(f"{option} cannot be {number}: expected {least} to {most}", "bad-argument")
    return operator.index(number)


def _listed(items: str | Iterable[object]) -> bytes:
    return encode(items if isinstance(items, str) else ",".join(map(str, items)))


def _path(path: Path) -> bytes:
    if "\0" in os.fspath(path):
        raise InputError("a path cannot have a NUL character", "bad-argument")
    return os.fsencode(path)


@functools.cache
def _common() -> Handle:
    """Solvers are clones of this one unless they choose their tables, so that no table is loaded twice."""
    return Handle()


class Solver:
    """Rules, limits and tables. The options are those of the command line, and any number of threads may share it.

    goal: a name, any position, or labels such as "R A T E/Y O U R/M I N D/P A L _"
    size: (rows, columns) or a side; needed only for a flat list that is not a square
    only: the tiles that must reach their cells, such as [1, 2, 5] or "1-4"
    cost: "heavy", "inverse", "sqrt", "reverse", or what moving each tile costs, from tile 1 on
    within: stop once the solution is proven to be at most this many times the optimum
    time_limit, memory_limit: seconds for each position, and bytes
    tables: the folder that keeps tables, or False to keep them only in memory
    pdb: files from pdb-builder, to use exactly those
    progress: called with each Progress, on any thread; an exception in it ends the call
    """

    def __init__(self, *, goal: Goal | BoardLike = "blank-last", size: Size | None = None, wrap: Wrap = "none",
                 metric: Metric = "single", only: str | Iterable[int | str] | None = None,
                 cost: str | Iterable[float] | None = None, algorithm: Algorithm = "auto",
                 heuristic: Heuristic = "auto", fast: bool = False, within: float = 1, notation: Notation = "blank",
                 threads: int | None = None, time_limit: float | None = None, memory_limit: int | None = None,
                 tables: Path | Literal[False] | None = None, pdb: Iterable[Path] = (), partition: str | None = None,
                 plain_tables: bool = False, checkpoint: Path | None = None,
                 progress: Callable[[Progress], object] | None = None) -> None:
        files: list[Path] = [pdb] if isinstance(pdb, (str, os.PathLike)) else list(pdb)
        self._handle = Handle(_common() if tables is None and not files else None, progress)
        self._solver = solver = self._handle.pointer
        self._notation = _choice("notation", notation, Notation)
        self._size = ANY_SIZE if size is None else _boards.rows_and_columns(size)
        library.set_wrap(solver, _choice("wrap", wrap, Wrap))
        library.set_metric(solver, _choice("metric", metric, Metric))
        library.set_algorithm(solver, _choice("algorithm", algorithm, Algorithm))
        library.set_heuristic(solver, _choice("heuristic", heuristic, Heuristic))
        library.set_fast(solver, fast)
        library.set_plain_tables(solver, plain_tables)
        if threads is not None:
            library.set_threads(solver, _within("threads", threads, 1, 1024))
        if memory_limit is not None:
            library.set_memory_limit(solver, _within("memory_limit", memory_limit, 1, c_size_t(-1).value))
        if time_limit is not None and (time_limit <= 0 or library.set_time_limit(solver, time_limit)):
            raise InputError(f"time_limit cannot be {time_limit}: expected seconds above 0", "bad-argument")
        if library.set_within(solver, within):
            raise InputError(f"within cannot be {within}: expected 1 or more", "bad-argument")
        self._set_goal(goal)
        for setter, items in (library.set_only, only), (library.set_costs, cost), (library.set_partition, partition):
            if items is not None:
                call(setter, solver, _listed(items))
        if checkpoint is not None:
            call(library.set_checkpoint, solver, _path(checkpoint))
        if tables is not None:
            call(library.set_cache, solver, None if tables is False else _path(tables))
        for file in files:
            self._run(library.add_table, _path(file))
        call(library.validate_settings, solver)

    def _set_goal(self, goal: Goal | BoardLike) -> None:
        if isinstance(goal, str) and goal in get_args(Goal):
            library.set_goal(self._solver, _choice("goal", goal, Goal))
            return
        text, size = _boards.as_text(goal, self._size)
        try:
            call(library.set_goal_position, self._solver, byref(_boards.read(self._solver, text, size)))
        except InputError as no_position:
            try:
                call(library.set_labels, self._solver, encode(text), *size)
            except InputError as no_labels:
                raise InputError(f"the goal is neither {', '.join(get_args(Goal))}, a position ({no_position}) nor "
                                 f"labels ({no_labels})", "bad-argument") from None
        rows, columns = c_int(), c_int()
        library.get_goal_size(self._solver, byref(rows), byref(columns))
        self._size = rows.value, columns.value

    def _read(self, board: BoardLike) -> _native.Position:
        return _boards.read(self._solver, board, self._size)

    def _run(self, function: Any, *arguments: Any) -> None:
        self._handle.run(lambda: call(function, self._solver, *arguments))

    def _write_moves(self, position: _native.Position, letters: bytes) -> str:
        return call_for_text(library.format_moves, self._solver, byref(position), letters, self._notation)

    def _draw(self, position: _native.Position, letters: bytes, is_optimal: bool, seconds_per_move: float) -> str:
        return call_for_text(library.format_svg, self._solver, byref(position), letters, self._notation, is_optimal,
                             seconds_per_move)

    def _result(self, position: _native.Position, found: _native.Result) -> Result:
        is_solved = found.length >= 0
        draw = functools.partial(self._draw, position, found.moves, found.verdict == OPTIMAL)
        return Result(status=get_args(Verdict)[found.verdict], length=found.length if is_solved else None,
                      moves=self._write_moves(position, found.moves) if is_solved else None,
                      lower_bound=found.lower_bound, cost=found.cost if is_solved else None,
                      cost_bound=found.cost_bound, message=decode(found.message), algorithm=decode(found.algorithm),
                      heuristic=decode(found.heuristic), nodes=found.nodes, seconds=found.seconds,
                      suggestion=None if found.suggestion is None else self._write_moves(position, found.suggestion),
                      _draw=draw if is_solved else None)

    def _answer(self, function: Any, position: _native.Position, *arguments: Any) -> Result:
        def work() -> Result:
            with released(POINTER(_native.Result)()) as found:
                call(function, self._solver, byref(position), *arguments, byref(found))
                return self._result(position, found.contents)
        return self._handle.run(work)

    def solve(self, board: BoardLike) -> Result:
        """A shortest solution. An unsolvable position and a limit are results, not exceptions."""
        return self._answer(library.solve, self._read(board))

    def suggest(self, board: BoardLike) -> Result:
        """A result with the next move as `suggestion`, with or without a proof. On one solver, the length falls at
        each move that follows it."""
        return self._answer(library.suggest, self._read(board))

    def shorten(self, board: BoardLike, moves: str | Iterable[int | str]) -> Result:
        """A solution no longer than this one. It takes a second, unless there is a proof or another time limit."""
        position = self._read(board)
        attempt, letters = self._attempt(position, moves)
        if attempt.illegal_move:
            raise InputError(f"move {attempt.length + 1} ({attempt.illegal_move}) is not legal", "illegal-move")
        return self._answer(library.shorten, position, letters)

    def _batch(self, handle: Handle, positions: Any, convert: Callable[[int, _native.Result], T]) -> list[T]:
        answers: list[T] = []
        failures: list[Exception] = []

        def receive(_: None, index: int, found: Any, error: Any) -> bool:
            try:
                if not found:
                    raise exception_for(error[0].status, b"board %d: %s" % (index, error[0].message))
                answers.append(convert(index, found[0]))
            except Exception as failure:
                failures.append(failure)
            return not failures

        receiver = _native.Receiver(receive)
        handle.run(lambda: int(library.solve_batch(handle.pointer, positions, len(positions), receiver, None)))
        if failures:
            raise failures[0]
        if len(answers) < len(positions):
            raise LimitError("the batch was cancelled", "cancelled")
        return answers

    def solve_many(self, boards: Iterable[BoardLike]) -> list[Result]:
        """Solves a list of positions, or an (n, rows, columns) array, in one call on all threads."""
        positions = _boards.read_many(self._solver, boards, self._size)

        def convert(index: int, found: _native.Result) -> Result:
            view = positions[index]
            return self._result(_boards.position_of(view.rows, view.columns, view.tiles[:view.rows * view.columns]),
                                found)
        return self._batch(self._handle, positions, convert)

    def _prove(self, boards: Iterable[BoardLike], hints: bool, convert: Callable[[int, _native.Result], T]) -> list[T]:
        prover = Handle(self._handle, self._handle.progress)
        library.set_hints(prover.pointer, hints)
        return self._batch(prover, _boards.read_many(self._solver, boards, self._size), convert)

    def distances(self, boards: Iterable[BoardLike]) -> Any:
        """The proven optimum of each position, or -1 if it is unsolvable: an array for an array, and else a list.

        Raises LimitError if any has no proof.
        """
        return _like(boards, self._prove(boards, False, _distance))

    def distances_and_moves(self, boards: Iterable[BoardLike]) -> tuple[Any, list[tuple[str, ...]]]:
        """The same, and for each position every first move of a shortest solution, as where the blank goes."""
        def convert(index: int, found: _native.Result) -> tuple[int, tuple[str, ...]]:
            if found.hint_error:
                raise exception_for(found.hint_error[0].status, b"board %d: %s" % (index, found.hint_error[0].message))
            return _distance(index, found), tuple(decode(found.hints).split())

        pairs = self._prove(boards, True, convert)
        return _like(boards, [distance for distance, _ in pairs]), [moves for _, moves in pairs]

    def hint(self, board: BoardLike) -> tuple[str, ...]:
        """Every first move of a shortest solution, in the solver's notation; none at the goal."""
        position = self._read(board)
        letters = self._handle.run(lambda: call_for_text(library.hint, self._solver, byref(position)))
        return tuple(self._write_moves(position, encode(move)) for move in letters.split())

    def count_solutions(self, board: BoardLike) -> int:
        """The number of shortest solutions."""
        count = c_uint64()
        self._run(library.list_solutions, byref(self._read(board)), None, None, byref(count))
        return count.value

    def estimate(self, board: BoardLike) -> float:
        """The value of the solver's heuristic, with no search."""
        value = c_double()
        self._run(library.estimate, byref(self._read(board)), byref(value), None)
        return value.value

    def check(self, board: BoardLike) -> Solvability:
        """Whether the position is solvable, and why. It needs no search and no tables."""
        with released(POINTER(_native.Solvability)()) as pointer:
            call(library.check, self._solver, byref(self._read(board)), byref(pointer))
            found = pointer.contents
            swap = tuple(_boards.cell_of(self._solver, tile) for tile in found.swap if tile)
            return Solvability(found.solvable, decode(found.reason), decode(found.explanation), found.inversions,
                               found.blank_row, swap)

    def _attempt(self, position: _native.Position, moves: str | Iterable[int | str]) -> tuple[Attempt, bytes]:
        text = _listed(moves)
        notation = self._notation or library.guess_notation(text)
        with released(POINTER(_native.Attempt)()) as pointer:
            call(library.verify, self._solver, byref(position), text, notation, byref(pointer))
            found = pointer.contents
            return Attempt(get_args(AttemptStatus)[found.status], found.length, found.cost,
                           _boards.board_of(self._solver, found.end), decode(found.illegal) or None), found.moves

    def verify(self, board: BoardLike, moves: str | Iterable[int | str]) -> Attempt:
        """Replays moves. Unless the solver has another notation, letters and words move the blank, and numbers are
        tiles."""
        return self._attempt(self._read(board), moves)[0]

    def grade(self, board: BoardLike, moves: str | Iterable[int | str]) -> Grade:
        """Replays moves, and compares the legal ones with the proven optimum; with `fast`, with the best found."""
        position = self._read(board)
        attempt, letters = self._attempt(position, moves)
        with released(POINTER(_native.Grades)()) as pointer:
            self._run(library.review, byref(position), letters, byref(pointer))
            found = pointer.contents
            return Grade(attempt, tuple(found.distances[:found.length + 1]),
                         tuple(decode(move) for move in found.better[:found.length]), found.lower_bound, found.proven)

    def scramble(self, size: Size | None = None, *, length: Length | None = None, seed: int | None = None) -> Board:
        """A solvable position: uniformly random, or one whose proven optimum is `length`, or from A to B for (A, B)."""
        if size is None and self._size == ANY_SIZE:
            raise InputError("give the size of the board", "bad-argument")
        position = _boards.position_of(*(self._size if size is None else _boards.rows_and_columns(size)))
        state = c_uint64(secrets.randbits(64) if seed is None else _within("seed", seed, 0, 2**64 - 1))
        if isinstance(length, tuple):
            shortest, longest = (_within("length", end, 0, INT_MAX) for end in length)
            self._run(library.scramble_between, position.rows, position.columns, shortest, longest, byref(state),
                      position.tiles, byref(c_int()))
        else:
            self._run(library.scramble, position.rows, position.columns,
                      -1 if length is None else _within("length", length, 0, INT_MAX), byref(state), position.tiles)
        return _boards.board_of(self._solver, position)


def _distance(index: int, found: _native.Result) -> int:
    if found.verdict not in (OPTIMAL, UNSOLVABLE):
        status = decode(library.status_name(found.limit)) if found.limit else "out-of-reach"
        raise LimitError(f"board {index} has no proof: {decode(found.message) or 'none was sought'}", status)
    return int(found.length)


def _like(boards: object, numbers: list[int]) -> Any:
    if not _boards.is_array(boards):
        return numbers
    import numpy
    return numpy.array(numbers, dtype=numpy.int32)
