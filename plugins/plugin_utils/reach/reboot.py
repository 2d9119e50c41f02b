"""Reboot a node and wait for it, without Python."""

from __future__ import annotations

import plistlib
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from ansible.errors import AnsibleConnectionFailure

from ...module_utils.errors import MaclabError
from ...module_utils.node.apple_tools import ENVIRONMENT
from ...module_utils.node.tool_output import is_filevault_on
from ...module_utils.systems.linux import BOOT_ID
from ...module_utils.systems.macos import BOOT_ID_COMMAND
from ..plan.driver_trouble import MAY_START_MACOS
from .remote import MARK, Remote
from .windows import TOOLS, WindowsRemote

SYSTEM_PATH = f"PATH={ENVIRONMENT['PATH']}"
POLL_SECONDS = 3
SSHD, AUTOMATIC = r"HKLM\SYSTEM\CurrentControlSet\Services\sshd", 2
PREFETCH = r"HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management\PrefetchParameters"


@dataclass(frozen=True)
class Reboot:
    remote: Remote

    advice_after_timeout: ClassVar[str] = ""

    def would_lose_ssh(self) -> bool:
        return False

    def has_filevault(self) -> bool:
        script = f'{SYSTEM_PATH}; echo "{MARK}status=$(fdesetup status 2>/dev/null)"'
        return is_filevault_on(self.remote.run("ask about FileVault", script)["status"])

    def login_user(self) -> str:
        return str(self.remote.run("name the login user", f'echo "{MARK}user=$(id -un)"')["user"])

    def run(self, credentials: dict[str, str] | None, timeout: float, disconnect: Callable[[], None]) -> None:
        """With credentials, FileVault unlocks itself for this one start."""
        before = self._boot_id()
        with suppress(AnsibleConnectionFailure):  # it may go down before it answers
            self._start(credentials)
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
            with suppress(AnsibleConnectionFailure, MaclabError):
                disconnect()  # a shared connection to the old boot would hang
                if self._boot_id() != before:
                    return
        raise MaclabError(
            f"It did not come back within {timeout:.0f} seconds of its reboot. Look at its screen.",
            self.advice_after_timeout,
        )

    def _start(self, credentials: dict[str, str] | None) -> None:
        command = "fdesetup authrestart -inputplist" if credentials else "shutdown -r now"
        typed = plistlib.dumps(credentials) if credentials else None
        self.remote.run("reboot", f"{SYSTEM_PATH}; {command}", escalate=True, stdin=typed)

    def _boot_id(self) -> str:
        read = f"{shlex.join(BOOT_ID_COMMAND)} 2>/dev/null || cat {BOOT_ID}"
        script = f'{SYSTEM_PATH}; id=$({read}) && echo "{MARK}id=$id"'
        return str(self.remote.run("tell one boot from another", script)["id"])


@dataclass(frozen=True)
class WindowsReboot(Reboot):
    remote: WindowsRemote

    advice_after_timeout: ClassVar[str] = MAY_START_MACOS

    def would_lose_ssh(self) -> bool:
        return self.remote.registry_value(SSHD, "Start") != AUTOMATIC

    def has_filevault(self) -> bool:
        return False

    def _start(self, credentials: dict[str, str] | None) -> None:
        self.remote.execute_whole("reboot", rf'"{TOOLS}\shutdown.exe" /r /t 0')

    def _boot_id(self) -> str:
        if (number := self.remote.registry_value(PREFETCH, "BootId")) is None:
            raise MaclabError("It does not tell one start from another, so it is not known to have restarted.")
        return str(number)


def reboot_for(remote: Remote) -> Reboot:
    return WindowsReboot(remote) if isinstance(remote, WindowsRemote) else Reboot(remote)
