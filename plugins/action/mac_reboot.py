"""See library/mac_reboot.py."""

from __future__ import annotations

from typing import ClassVar

from ansible.utils.display import Display

from ..module_utils.documents import Json
from ..plugin_utils.action import MaclabAction
from ..plugin_utils.reach.reboot import reboot_for


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "filevault_password": {"type": "str", "no_log": True},
        "filevault_user": {"type": "str"},
        "timeout": {"type": "int", "default": 900},
    }

    def act(self, options: Json, variables: Json) -> Json:
        if self._connection.transport == "local":
            Display().warning(f"{self.host} is the controller, so it was not rebooted.")
            return {}
        reboot = reboot_for(self.remote)
        if reboot.would_lose_ssh():
            Display().warning(
                f"{self.host} was not rebooted, as its SSH server would not start again. "
                "Run there: sc config sshd start= auto"
            )
            return {}
        credentials = None
        if reboot.has_filevault():
            if not options["filevault_password"]:
                Display().warning(f"{self.host} was not rebooted: FileVault is on, and no password was given.")
                return {}
            user = options["filevault_user"] or reboot.login_user()
            credentials = {"Username": str(user), "Password": str(options["filevault_password"])}
        if not self._task.check_mode:
            self.say("Rebooting")
            reboot.run(credentials, options["timeout"], self._connection.reset)
        return {"changed": True}
