"""The library's solver as an object: its lifetime, its observer, and Ctrl-C."""
import threading
import weakref
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from . import _native
from ._native import decode, library
from .results import Progress

T = TypeVar("T")
KINDS: tuple[Literal["note", "build", "search"], ...] = ("note", "build", "search")

# Windows delivers Ctrl-C only between waits.
SECONDS_PER_WAIT = 0.1


class Handle:
    def __init__(self, original: "Handle | None" = None, progress: Callable[[Progress], object] | None = None) -> None:
        """With an original it is a clone, which has the same settings and shares the tables."""
        pointer: int = library.clone(original.pointer) if original else library.new()
        if not pointer:
            raise MemoryError
        self.pointer: int = pointer
        # At exit a daemon thread may still be solving.
        weakref.finalize(self, library.free, pointer).atexit = False
        self.progress = progress
        self.failures: list[BaseException] = []
        if progress:
            self.observer = _native.Observer(_observer(pointer, progress, self.failures))
            library.set_observer(pointer, self.observer, None)

    def run(self, work: Callable[[], T]) -> T:
        """Runs a call that may be long. Raises what the observer raised."""
        try:
            return self._run_aside(work) if threading.current_thread() is threading.main_thread() else work()
        finally:
            if self.failures:
                failure = self.failures[0]
                self.failures.clear()
                library.resume(self.pointer)
                raise failure from None

    def _run_aside(self, work: Callable[[], T]) -> T:
        """Python handles signals only on its main thread, and not while that is in C. So that thread just waits."""
        answers: list[T] = []
        errors: list[BaseException] = []
        finished = threading.Event()

        def run() -> None:
            try:
                answers.append(work())
            except BaseException as error:
                errors.append(error)
            finished.set()

        helper = threading.Thread(target=run)
        try:
            helper.start()
            while not finished.wait(SECONDS_PER_WAIT):
                pass
        except BaseException:
            library.cancel(self.pointer)
            if helper.ident is not None:
                finished.wait()
            library.resume(self.pointer)
            raise
        if errors:
            raise errors.pop()
        return answers[0]


def _observer(solver: int, progress: Callable[[Progress], object],
              failures: list[BaseException]) -> Callable[[None, Any], None]:
    """An exception cannot pass through C, so it cancels the call and is raised afterwards."""
    def observe(_: None, pointer: Any) -> None:
        event = pointer.contents
        try:
            if not failures and event.kind < len(KINDS):
                progress(Progress(KINDS[event.kind], decode(event.message), event.fraction, event.bound, event.nodes,
                                  event.seconds, event.best or None, decode(event.moves) or None))
        except BaseException as failure:
            failures.append(failure)
            library.cancel(solver)
    return observe
