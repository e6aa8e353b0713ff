"""Lets a program import the installed packages that its spec lists, and those packages whatever they need."""

from __future__ import annotations

import os
import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from types import FrameType

    from .protocol import Packages

STANDARD_LIBRARY = [os.path.abspath(path) for path in sys.path[1:]]

_folders: list[str] = []
_allowed: list[str] = []


class _OnlyListed:
    """Stands on `sys.meta_path` before the finder that searches `sys.path`."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if path is not None or name in _allowed or is_called_by_package():
            return
        spec = _path_finder.find_spec(name, None)
        places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
        if any(place.startswith(tuple(_folders)) for place in places):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


_path_finder = sys.meta_path[-1]


def allow(packages: Packages) -> None:
    _allowed[:] = packages["names"]
    if packages["names"] and not _folders:
        _folders.extend(folder + os.sep for folder in packages["folders"])
        sys.path += packages["folders"]
        sys.meta_path.insert(sys.meta_path.index(_path_finder), _OnlyListed)


def is_readable(path: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(tuple(map(os.path.normcase, _folders)))


def is_called_by_package() -> bool:
    """Whether the nearest caller outside the standard library and the runner is an installed package."""
    frame: FrameType | None = sys._getframe()
    while frame and _folders:
        file = frame.f_code.co_filename
        if file.startswith(tuple(_folders)):
            return True
        if not file.startswith(("<frozen ", "rollgrade/", *STANDARD_LIBRARY)):
            return False
        frame = frame.f_back
    return False
