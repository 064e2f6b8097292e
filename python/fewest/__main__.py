"""The `fewest` command."""

import sys

from ._native import command


def main() -> None:
    sys.exit(command(sys.argv[1:]))


if __name__ == "__main__":
    main()
