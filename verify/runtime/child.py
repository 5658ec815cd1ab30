"""The child's side of `worker`: runs one job after another, and dies with its parent."""

import fcntl
import os
import pickle
import sys
import threading
import traceback
from multiprocessing.connection import Connection

import cloudpickle


def serve(connection: Connection) -> None:
    while True:
        payload = connection.recv_bytes()
        try:
            for item in pickle.loads(payload)():
                connection.send_bytes(cloudpickle.dumps(("item", item)))
            connection.send_bytes(cloudpickle.dumps(("end", None)))
        except Exception as error:
            error.add_note(f"In the solver's process:\n{traceback.format_exc()}")
            connection.send_bytes(cloudpickle.dumps(("error", error)))


def die_with_parent() -> None:
    """The parent holds our stdin open and never writes to it.

    When it closes, Linux ends us by SIGIO, even inside a solver. Elsewhere the thread does.
    """
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC)

    def wait_for_end() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=wait_for_end, daemon=True).start()


if __name__ == "__main__":
    die_with_parent()
    try:
        serve(Connection(int(sys.argv[1])))
    except (EOFError, OSError):
        os._exit(1)
