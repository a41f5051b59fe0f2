"""The process that trains. It is apart from the server, so that no page waits for its work."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import torch

from gcn_core.errors import N_, GraphError
from gcn_core.training.dataset import Dataset
from gcn_core.training.recipe import Recipe
from gcn_core.training.trainer import Epoch, train

NICENESS = 5
GLANCE_SECONDS = 0.1


class Crashed(GraphError):  # noqa: N818 (it reads as what happened)
    """The process died. Unlike a divergence, this says nothing about the recipe."""


class Worker:
    """It is sent (data, recipe), and answers with each Epoch, then with an error or None."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        if hasattr(os, "setpriority") and self.process.pid:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, os.nice(0) + NICENESS)

    def train(self, data: Dataset, recipe: Recipe, wanted: Callable[[], bool]) -> Iterator[Epoch]:
        """The run's epochs. It ends early once `wanted` says no."""
        stopping = False
        try:
            _send(self._pipe, (data, recipe))
            while True:
                if not stopping and not wanted():
                    stopping = True
                    _send(self._pipe, None)
                if self._pipe.poll(GLANCE_SECONDS):
                    if not isinstance(answer := _receive(self._pipe), Epoch):
                        break
                    yield answer
        except (EOFError, OSError) as error:
            self.close()
            raise Crashed(
                N_("Training broke off, perhaps for lack of memory. Try again, or a smaller model.")
            ) from error
        if answer is not None:
            raise answer

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()


def _send(pipe: Connection, message: object) -> None:
    # Connection.send would move each tensor into shared memory, at a file descriptor apiece.
    pipe.send_bytes(pickle.dumps(message))


def _receive(pipe: Connection) -> Any:
    return pickle.loads(pipe.recv_bytes())


def _serve(pipe: Connection) -> None:
    """However the server ends, its end of the pipe closes, and that ends this process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    torch.set_num_threads(1)
    with suppress(EOFError, ConnectionError):
        while True:
            if request := _receive(pipe):  # None asks to stop, and can come after the end
                _send(pipe, _train_until_told(pipe, *request))
            del request  # it may be a student's graph, which must not outlast their visit


def _train_until_told(pipe: Connection, data: Dataset, recipe: Recipe) -> GraphError | None:
    try:
        for epoch in train(data, recipe, snapshots=True):
            _send(pipe, epoch)
            if pipe.poll():
                break
    except GraphError as error:
        return error
    return None
