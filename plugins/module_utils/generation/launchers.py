"""The generation's `bin` folder, which users reach through `current`."""

from __future__ import annotations

import shlex

from .layout import Generation

# Python keeps a linked folder's name in sys.prefix, so a job started through `current` would change generation at
# the next switch. The launcher starts it by its real path, and a child that runs `python` gets the same one.
LAUNCHER = """#!/bin/sh
PATH={bin}${{PATH:+:$PATH}}
export PATH
exec {bin}/python "$@"
"""


def write_launchers(generation: Generation) -> None:
    programs = generation.environment / "bin"
    generation.launcher.parent.mkdir()
    generation.launcher.write_text(LAUNCHER.format(bin=shlex.quote(str(programs))), encoding="utf-8")
    generation.launcher.chmod(0o755)
    for program in programs.iterdir():
        # Every other program has the environment's real path in its first line.
        is_python = program.is_symlink()
        if program.name != "python" and not program.name.lower().startswith("activate"):
            generation.launcher.with_name(program.name).symlink_to("python" if is_python else program)
