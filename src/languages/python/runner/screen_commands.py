"""Beginners clear the screen, colour it and wait for a key by running a command. Such a command does nothing here."""

from __future__ import annotations

import os

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

COMMANDS = ("cls", "clear", "reset", "tput", "pause", "color", "title", "mode", "chcp", "stty")
SHELL_WORDS = ("cmd", "cmd.exe", "/c", "sh", "bash", "-c")


def ignore_in_os() -> None:
    system = os.system
    vars(os).update(system=lambda command: 0 if _is_for_screen(command) else system(command))


def ignore_in_subprocess() -> None:
    import subprocess

    if subprocess.run.__module__ == __name__:
        return
    call, run = subprocess.call, subprocess.run

    def call_unless_for_screen(args: Any, *more: Any, **named: Any) -> Any:
        return 0 if _is_for_screen(args) else call(args, *more, **named)

    def run_unless_for_screen(args: Any, *more: Any, **named: Any) -> Any:
        return subprocess.CompletedProcess(args, 0) if _is_for_screen(args) else run(args, *more, **named)

    vars(subprocess).update(call=call_unless_for_screen, run=run_unless_for_screen)


def _is_for_screen(command: Any) -> bool:
    text = command if isinstance(command, str) else " ".join(map(str, command))
    for separator in "|&\n":
        text = text.replace(separator, ";")
    commands = ([word for word in part.lower().split() if word not in SHELL_WORDS] for part in text.split(";"))
    return all(
        words[0].rpartition("/")[2] in COMMANDS or (words[0] in ("printf", "echo") and _is_escape_code(words[-1]))
        for words in commands
        if words
    )


def _is_escape_code(word: str) -> bool:
    return word.strip("'\"").startswith(("\x1b", "\\033", "\\e", "\\x1b"))
