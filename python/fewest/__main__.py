"""The `fewest` command."""

import signal
import sys

from ._native import command


def main() -> None:
    # The command takes over Ctrl-C only from the system's default, so that it stays ignored if it was.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(command(sys.argv[1:]))


if __name__ == "__main__":
    main()
