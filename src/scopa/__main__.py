"""The `scopa` command."""

import sys

from scopa._core.extras import require_extra


def main() -> None:
    try:
        require_extra("cli", "the scopa command", "click", "rich")
    except ModuleNotFoundError as error:
        sys.exit(f"scopa: {error}")
    from scopa._cli.main import run

    sys.exit(run())


if __name__ == "__main__":
    main()
