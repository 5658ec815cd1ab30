"""The child's side of `worker`: runs one job after another, and dies with its parent."""

import fcntl
import os
import pickle
import signal
import sys
import threading
import traceback
from multiprocessing.connection import Connection
from typing import NoReturn

import cloudpickle


def serve(socket: int, lifeline: int, *held: object) -> NoReturn:
    try:
        _die_with_parent(lifeline)
        connection = Connection(socket)
        while payload := connection.recv_bytes():
            try:
                for item in pickle.loads(payload)(*held):
                    connection.send_bytes(cloudpickle.dumps(("item", item)))
                connection.send_bytes(cloudpickle.dumps(("end", None)))
            except Exception as error:
                error.add_note(f"In the child process:\n{traceback.format_exc()}")
                connection.send_bytes(cloudpickle.dumps(("error", error)))
    finally:
        os._exit(1)


def _die_with_parent(lifeline: int) -> None:
    """The parent holds this pipe open and never writes to it.

    When it closes, Linux ends us by SIGIO, even inside a solver. Elsewhere the thread does.
    """
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    threading.Thread(target=lambda: os.read(lifeline, 1) or os._exit(1), daemon=True).start()


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
