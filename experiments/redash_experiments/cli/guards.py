"""Checks on the files that a command will write, made before its long work rather than after."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from redash_env.documents import plain
from redash_env.errors import RedashError


def check_different(paths: Sequence[Path]) -> None:
    if len({path.resolve() for path in paths}) < len(paths):
        raise RedashError(f"these must be different files: {', '.join(map(str, paths))}")


def check_free(paths: Sequence[Path], overwrite: bool) -> None:
    check_different(paths)
    for path in paths:
        if path.is_dir() or any(parent.is_file() for parent in path.parents):
            raise RedashError(f"cannot write {path}: a folder or a file is in the way")
        if path.exists() and not overwrite:
            raise RedashError(f"{path} already exists; choose another name, or --overwrite")


def check_folder(folder: Path, own: Collection[str] = (), overwrite: bool = False) -> None:
    """A folder for --out holds nothing but the command's `own` files, which need `overwrite`."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise RedashError(f"cannot write in {nearest}; choose another --out")
    if any(path.name not in own for path in folder.glob("[!.]*")):
        raise RedashError(f"{folder} holds other files; choose an empty or new folder for --out")
    check_free([folder / name for name in own], overwrite)


def check_nameable(path: Path, shipped: Collection[str]) -> None:
    """A shipped name comes before a path, so the user would later get the wrong one unawares."""
    if plain(path) in map(plain, shipped):
        raise RedashError(
            f"{path} is a shipped name, which commands would take in place of yours; "
            f"choose another, such as my-{path}"
        )


def check_pages(*given: Path | None) -> None:
    """Pages and plots replace only earlier ones."""
    paths = [path for path in given if path]
    check_different(paths)
    for path in paths:
        from redash_experiments.pages import check_page

        check_page(path)
