"""Work on a node that has no Python, through Ansible's connection plugin."""

from __future__ import annotations

import io
import re
import shlex
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from ansible.errors import AnsibleConnectionFailure

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ...module_utils.files import MEGABYTE
from ...module_utils.prefix.layout import Prefix
from ..progress import Progress, Say, counted
from .leftovers import folder_name

MARK = "maclab:"  # sets our lines apart from whatever a login script prints
CHUNK_BYTES = 16 << 20
LARGE_CHUNK_BYTES = 30 << 20  # of one large file. Each costs a login, and every fork holds one in memory.
# tar may stop reading before the padding at the end, and Ansible would take that for a lost connection.
UNPACK = 'tar -xf - -C "$1" && cat >/dev/null'
SSH_CLOSING = re.compile(r"(Shared c|C)onnection to \S+ closed\.")


def tune_ssh(connection: Any) -> None:
    """Unless the operator has set ssh_args. Later tasks share the master connection that the first one opens.

    Compressing wheels again would hold a transfer to what one core can deflate, and a cut link would hang the run.
    """
    if connection.transport == "ssh":
        arguments, origin = connection.get_option_and_origin("ssh_args")
        if origin == "default":
            connection.set_option("ssh_args", f"{arguments.removeprefix('-C ')} -o ServerAliveInterval=20")


@dataclass(frozen=True)
class Remote:
    execute: Callable[..., Json]  # ActionBase._low_level_execute_command
    say: Say

    keeps_survey_code: ClassVar = True

    @property
    def can_append(self) -> bool:
        return True

    def run(
        self, purpose: str, script: str, *arguments: str, escalate: bool = False, stdin: bytes | None = None
    ) -> Json:
        """Run a POSIX sh script. Return the `name=value` lines that it marked."""
        command = shlex.join(["/bin/sh", "-c", script, "sh", *arguments])
        return marks_in(self.execute_whole(purpose, command, escalate=escalate, stdin=stdin))

    def execute_whole(self, purpose: str, command: str, *, escalate: bool = False, stdin: bytes | None = None) -> Json:
        """A command that has to succeed."""
        try:
            result = self.execute(command, sudoable=escalate, in_data=stdin)
        except AnsibleConnectionFailure as error:
            if stdin is None:
                raise
            raise AnsibleConnectionFailure(f"The connection was lost while trying to {purpose}.") from error
        if result["rc"]:
            raise MaclabError(f"Could not {purpose}.", *_complaints_in(result, escalated=escalate))
        return result

    def run_python(self, purpose: str, python: str, program: str, stdin: bytes) -> Json:
        """`program` is one line of our own, with no double quote or %."""
        return self.run(purpose, 'exec "$@"', python, "-I", "-c", program, stdin=stdin)

    def python_in(self, folder: str) -> str:
        """Ansible's, in a prefix or a temporary folder."""
        return str(Prefix(Path(folder)).runtime_python)

    def append(self, purpose: str, path: str, data: bytes) -> None:
        self.run(purpose, 'cat >>"$1"', path, stdin=data)

    def extract(self, folder: str, tar: bytes) -> None:
        self.run("copy files to the node", UNPACK, folder, stdin=tar)

    def run_file(
        self, purpose: str, name: str, *arguments: str, escalate: bool = False, stdin: bytes | None = None
    ) -> Json:
        return self.run(purpose, _script("shared.sh") + _script(name), *arguments, escalate=escalate, stdin=stdin)

    def unpack_runtime(
        self, archive: str, sha256: str, digest: str, folder: str, receipt: str, *, escalate: bool
    ) -> None:
        arguments = (archive, sha256, digest, folder, receipt)
        self.run_file(f"set up Ansible's Python in {folder}", "unpack.sh", *arguments, escalate=escalate)

    def remove_runtime(self, prefix: str) -> Json:
        return self.run_file("remove Ansible's Python", "remove.sh", prefix, escalate=True)

    def survey(self, python: str, prefix: str, options: str, code: bytes) -> Json:
        """With code that the node does not have. It leaves no trace."""
        return self.run_file("survey the node", "survey.sh", folder_name(), python, prefix, options, stdin=code)

    def make_folder(self) -> str:
        script = f'{_script("shared.sh")}make_temporary_folder "$1" && echo "{MARK}folder=$made"'
        return str(self.run("make a temporary folder", script, folder_name())["folder"])

    def remove_folder(self, folder: str) -> None:
        self.run("remove a temporary folder", 'rm -rf "$1"', folder)

    @contextmanager
    def folder(self) -> Iterator[str]:
        folder = self.make_folder()
        try:
            yield folder
        finally:
            with suppress(AnsibleConnectionFailure):  # it would hide the cause, and the next run removes the folder
                self.remove_folder(folder)

    def send(self, files: dict[str, Path], folder: str) -> None:
        """Copy files into the folder under the given names. In pieces, as a whole-file copy shows no progress."""
        total = sum(path.stat().st_size for path in files.values())
        self.say(f"Sending {counted(len(files), 'file')}, {total / MEGABYTE:.1f} MB")
        progress = Progress(self.say, "Sent", total)
        for pack in _packs(files):
            if len(pack) > 1 or not self.can_append:
                self.extract(folder, _tar_of(pack))
                progress.advance(sum(path.stat().st_size for path in pack.values()))
                continue
            ((name, path),) = pack.items()
            with path.open("rb") as source:
                while chunk := source.read(LARGE_CHUNK_BYTES):
                    self.append(f"copy {path.name} to the node", f"{folder}/{name}", chunk)
                    progress.advance(len(chunk))


def marks_in(result: Json) -> Json:
    marked = (line.partition(MARK)[2] for line in result["stdout_lines"] if MARK in line)
    return {name: value for name, _, value in (line.partition("=") for line in marked)}


def _complaints_in(result: Json, *, escalated: bool) -> list[str]:
    """For sudo Ansible asks for a terminal. A script's stderr then comes on stdout, and only ssh's own on stderr."""
    errors = [line for line in result["stderr"].splitlines() if line.strip() and not SSH_CLOSING.fullmatch(line)]
    output = [line for line in result["stdout_lines"] if line.strip()] if escalated or not errors else []
    return [*output, *errors]


def execute_as_it_is(connection: Any, command: str, *, sudoable: bool, in_data: bytes | None) -> Json:
    """Without the `sh -c` that Ansible puts around a command."""
    status, *streams = connection.exec_command(command, in_data=in_data, sudoable=sudoable)
    stdout, stderr = (stream.decode(errors="replace") for stream in streams)
    return {"rc": status, "stdout": stdout, "stdout_lines": stdout.splitlines(), "stderr": stderr, "bytes": streams[0]}


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _packs(files: dict[str, Path]) -> list[dict[str, Path]]:
    """Small files travel together, as a command costs more than they do."""
    packs: list[dict[str, Path]] = []
    room = 0
    for name, path in sorted(files.items(), key=lambda item: item[1].stat().st_size):
        if not packs or path.stat().st_size > room:
            packs.append({})
            room = CHUNK_BYTES
        packs[-1][name] = path
        room -= path.stat().st_size
    return packs


def _tar_of(files: dict[str, Path]) -> bytes:
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, path in files.items():
            header = tarfile.TarInfo(name)
            header.size = path.stat().st_size
            with path.open("rb") as source:
                archive.addfile(header, source)
    return content.getvalue()


def connection_settings(connection: Any, context: Any) -> Json:
    """What another host's task needs to open the same connection."""
    return {
        "plugin": connection.ansible_name,
        "options": {name: value for name, value in connection.get_options().items() if value is not None},
        "context": {name: getattr(context, name) for name in ("remote_addr", "remote_user", "port")},
    }
