"""Holds the process to its limit on memory, in the way that each system offers."""

from __future__ import annotations

import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Callable

    from .protocol import Setting

# For the runner itself, which holds all the cases of a batch.
ROOM_BYTES = 64 << 20
# numpy reserves this much for its arithmetic when it is imported, and uses little of it.
PACKAGE_ROOM_BYTES = 384 << 20


def _with_room(most: int, setting: Setting) -> int:
    return most + ROOM_BYTES + (PACKAGE_ROOM_BYTES if set(setting["packages"]["names"]) - {"pytest"} else 0)


if sys.platform == "win32":
    import ctypes

    def limit(most: int, setting: Setting) -> Callable[[], bool]:
        """In a job with a limit, an allocation that would pass it fails."""
        kernel, word = ctypes.windll.kernel32, ctypes.c_size_t
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))

        class Limits(ctypes.Structure):
            """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which two fields are set."""

            _fields_ = (
                ("times", ctypes.c_int64 * 2),
                ("flags", ctypes.c_uint32),
                ("working_set_processes_affinity", word * 4),
                ("priority_scheduling", ctypes.c_uint32 * 2),
                ("counters", ctypes.c_uint64 * 6),
                ("process_memory", word),
                ("other_memory", word * 3),
            )

        extended_limits, limit_process_memory, this_process = 9, 0x100, ctypes.c_void_p(-1)
        limits = Limits(flags=limit_process_memory, process_memory=_with_room(most, setting))
        kernel.SetInformationJobObject(job, extended_limits, ctypes.byref(limits), ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, this_process)
        return lambda: False

else:
    import resource

    def limit(most: int, setting: Setting) -> Callable[[], bool]:
        """Returns a test of whether the limit has been passed, for a system that does not refuse the memory."""
        allowed = _with_room(most, setting)
        if sys.platform == "darwin":
            return lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > allowed
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (allowed if hard < 0 else min(allowed, hard),) * 2)
        return lambda: False
