"""Updates that let other threads run."""

import os
import threading
from typing import Any

import itk
import itkConfig


class _ForkGate:
    """Holds a fork back until no update runs, so that the child inherits no lock in the hands of a lost thread."""

    def __init__(self) -> None:
        self._reset()
        os.register_at_fork(before=self._close, after_in_parent=self._open, after_in_child=self._reset)

    def _reset(self) -> None:
        self._entrance = threading.Lock()
        self._changed = threading.Condition()
        self._running = 0

    def _close(self) -> None:
        self._entrance.acquire()
        with self._changed:
            self._changed.wait_for(lambda: self._running == 0)

    def _open(self) -> None:
        self._entrance.release()

    def __enter__(self) -> None:
        with self._entrance, self._changed:
            self._running += 1

    def __exit__(self, *error: object) -> None:
        with self._changed:
            self._running -= 1
            self._changed.notify_all()


_gate = _ForkGate()
_INPUTS = ("GetInput", "GetReferenceImage", "GetTransformInput")


def _has_source(instance: Any, getter: str) -> bool:
    data = getattr(instance, getter, lambda: None)()
    return data is not None and data.GetSource() is not None


def update(instance: Any) -> Any:
    """Runs a new filter, and returns its output cut off from it."""
    instance.UpdateOutputInformation()
    return compute_requested_region(instance)


def compute_requested_region(instance: Any) -> Any:
    """The same, for a filter whose output information is up to date."""
    output = instance.GetOutput()
    output.PropagateRequestedRegion()
    if itkConfig.ProgressCallback or any(_has_source(instance, name) for name in _INPUTS):
        output.UpdateOutputData()  # Observers written in Python need the interpreter's lock.
    else:
        runtime = itk.GPUFiltersRuntime
        with _gate:
            runtime.UpdateWithoutLock(output)
    output.DisconnectPipeline()
    return output
