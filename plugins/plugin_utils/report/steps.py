"""What every report reads from the registered results of a host's steps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...module_utils.diagnosis.causes import CAUSES
from ...module_utils.documents import Json
from ..secrets import redact

KILLED = {128 + number: number for number in (9, 15)} | {-9: 9, -15: 15}


def steps_that_ran(steps: Mapping[str, Any]) -> Json:
    """One that did not run is empty or skipped."""
    return {name: result for name, result in steps.items() if result and not result.get("skipped")}


def problem_in(failed: Mapping[str, Any]) -> str:
    """Of a module that was killed, Ansible says only that its output is no JSON."""
    message = str(failed.get("msg"))
    if "module_stdout" in failed and failed.get("rc") in KILLED:
        return f"Our process on the node was killed by signal {KILLED[failed['rc']]}. Run again."
    if (
        "No space left on device" in message + str(failed.get("module_stderr"))
        and CAUSES["disk_full"][1] not in message
    ):
        return f"{message}\n{' '.join(CAUSES['disk_full'])}"
    return message


def rescued_problem(host_variables: Mapping[str, Any]) -> str | None:
    """A failure outside the steps, such as a misspelt variable, is known only to the play's rescue."""
    failed = host_variables.get("ansible_failed_result", {})
    return redact(problem_in(failed)) if failed.get("msg") else None


def device_notes(stack_name: str, device: str | None) -> list[str]:
    return ["CPU only" if stack_name.startswith("cpu") else "GPU not verified"] * (device == "cpu")
