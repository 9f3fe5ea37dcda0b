"""The entry point of `ttt` and `python -m ttt_cli`."""

import gc
import os
import sys

from ttt_cli import interrupt

# More objects than all the imports make, yet few enough that a long `wait` still collects.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> int:
    # A command's time is mostly imports, which leave no garbage to search for.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from ttt_cli.cli.app import run

    return run(sys.argv[1:])


def run_and_exit() -> None:
    """Skip Python's slow taking apart of its modules: all is saved and flushed by then.

    That also keeps it from retrying a failed write, which would replace the exit code.
    """
    interrupt.listen()
    code = main()
    interrupt.die_if_interrupted()
    os._exit(code)


if __name__ == "__main__":
    run_and_exit()
