"""Starts the `redash` command."""

import gc


def run() -> None:
    # What the imports make lives to the end, and searching it for garbage would slow each command.
    gc.disable()
    from redash_experiments.cli import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    run()
