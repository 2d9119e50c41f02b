"""What our action plugins share."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from ansible import constants
from ansible.errors import AnsibleConnectionFailure
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..module_utils.records.codec import from_json
from ..module_utils.records.files import CachedFile
from .full_disk import on_the_controller
from .outcomes import as_facts, outcome_of, outcomes_in
from .progress import Heartbeat
from .reach.contact import Contact
from .reach.remote import Remote, execute_as_it_is, tune_ssh
from .reach.windows import WindowsRemote, is_windows_python
from .run.host_planning import HostFiles
from .secrets import redact_all
from .supply.cache import Cache
from .supply.sources import OPTIONS, Sources
from .supply.supplier import Supplier

SOURCES_OPTION = {"type": "dict", "required": True, "options": OPTIONS}
RUN_DIR = Path(constants.DEFAULT_LOCAL_TMP, "maclab")


class MaclabAction(ActionBase):
    """Validates ARGUMENTS, calls act(), and turns an expected failure into a failed result."""

    ARGUMENTS: ClassVar[Json | None]  # None if a module validates them
    speaks_for_its_host = True
    is_a_step = True  # of a run, which then keeps its outcome
    has_heartbeat = True
    _for_modules: WindowsRemote | None = None  # while one runs on Windows

    def __init_subclass__(cls) -> None:
        """An action that states no ARGUMENTS has the options that its module documents."""
        if cls.__name__ == "ActionModule" and not hasattr(cls, "ARGUMENTS"):
            from .documented import documented_arguments  # those of a settled run state theirs, which is faster

            cls.ARGUMENTS = documented_arguments(cls.__module__.rpartition(".")[2])

    def act(self, options: Json, variables: Json) -> Json:
        raise NotImplementedError

    def run(self, tmp: Any = None, task_vars: Json | None = None) -> Json:
        variables = task_vars or {}
        self.host, self._variables = variables["inventory_hostname"], variables
        self._parent, self._heartbeat = os.getppid(), Heartbeat(self.say, str(self._task.name or self._task.action))
        super().run(tmp, variables)
        options = {} if self.ARGUMENTS is None else self.validate_argument_spec(self.ARGUMENTS)[1]
        tune_ssh(self._connection)
        earlier = outcomes_in(variables) if self.is_a_step else None
        try:
            with self._heartbeat.running(self.has_heartbeat):
                result = {"changed": False, **self.act(options, variables)}
        except (MaclabError, OSError) as error:
            return self.failure(error)
        except AnsibleConnectionFailure as error:
            if earlier is None or not self._task.ignore_unreachable:
                raise
            # Ansible would go on to the run's next step.
            return {"failed": True, "state": "unreachable", "msg": error.message}
        if earlier is None or result.get("failed"):
            return result
        environment = str(variables.get("__tensorflow_gpu_named", ""))  # the loop variable of environments.yml
        return {**result, **as_facts([*earlier, outcome_of(self._task.action.rpartition(".")[2], result, environment)])}

    def failure(self, error: MaclabError | OSError, host: str | None = None) -> Json:
        message = str(on_the_controller(str(error)) if isinstance(error, OSError) else error)
        if self.speaks_for_its_host:
            message = f"{host or self.host}: {message}"
        return dict(redact_all({**getattr(error, "details", {}), "failed": True, "msg": message}))

    def is_orphaned(self) -> bool:
        """A worker has a session of its own, and so outlives an ansible-playbook that was killed."""
        return os.getppid() != self._parent

    def say(self, text: str, host: str | None = None) -> None:
        self._heartbeat.note_output()
        Display().display(f"{host or self.host}: {text}")

    @property
    def remote(self) -> Remote:
        """To the node whose Python the task names."""
        return self.remote_with(self._python)

    def remote_with(self, python: str) -> Remote:
        if is_windows_python(python):
            return self._windows_remote(python)
        return Remote(self._low_level_execute_command, self.say)

    def contact(self, sources: Json) -> Contact:
        return Contact(self.remote_with(""), self._windows_remote(""), self.supplier(sources), self._task.check_mode)

    def _windows_remote(self, python: str) -> WindowsRemote:
        return WindowsRemote(partial(execute_as_it_is, self._connection), self.say, python)

    @property
    def _python(self) -> str:
        variables = self._variables.get("ansible_delegated_vars", {}).get(self._task.delegate_to, self._variables)
        return str(self._templar.template(variables.get("ansible_python_interpreter", "")))

    # Ansible has no way to run a module in Python on Windows. These three of its own methods give it one, and
    # tests/unit/reach/test_windows.py pins what they rely on.
    def _execute_module(self, **options: Any) -> Any:
        self._for_modules = self._windows_remote(self._python) if is_windows_python(self._python) else None
        try:
            return super()._execute_module(**options)
        finally:
            self._for_modules = None

    def _is_pipelining_enabled(self, *arguments: Any, **options: Any) -> bool:
        return bool(self._for_modules or super()._is_pipelining_enabled(*arguments, **options))

    def _low_level_execute_command(self, cmd: str, *arguments: Any, **options: Any) -> Any:
        if not self._for_modules:
            return super()._low_level_execute_command(cmd, *arguments, **options)
        if not options.get("in_data"):
            raise MaclabError("On Windows a module cannot run with async.")
        variables: Json = {}
        self._compute_environment_string(variables)
        return self._for_modules.run_module(options["in_data"], {name: str(one) for name, one in variables.items()})

    def refuse_forced_escalation(self) -> None:
        if self._connection.become:
            raise MaclabError(
                "Escalation is forced on every task, so root would run files that the login user can change.",
                "Do not pass ansible_become with -e. Tasks that need root escalate by themselves.",
            )

    @contextmanager
    def without_escalation(self) -> Iterator[None]:
        become = self._connection.become
        self._connection.set_become_plugin(None)
        try:
            yield
        finally:
            self._connection.set_become_plugin(become)

    def call_module(self, name: str, /, **arguments: object) -> Json:
        """Another module of this collection."""
        module = f"maclab.tensorflow.{name}"
        return dict(self._execute_module(module_name=module, module_args=arguments, task_vars=self._variables))

    def run_module(self, arguments: Json, cache: Cache) -> Json:
        """Run the module of the same name, and send the files that it asks for."""
        result: Json = self._execute_module(module_args=arguments, task_vars=self._variables)
        sent: set[str] = set()
        while files := {
            file["sha256"]: cache.path_of(from_json(CachedFile, file)) for file in result.get("lacking", [])
        }:
            if sent & files.keys():
                raise MaclabError("Files vanished from the node's cache during the run. Run again.")
            sent |= files.keys()
            for name in result.get("damaged", []):
                self.say(f"{name} is damaged in the node's cache, and is sent again.")
            with self.remote.folder() as incoming:
                self.remote.send(files, incoming)
                result = self._execute_module(
                    module_args={**arguments, "incoming": incoming}, task_vars=self._variables
                )
        for line in result.pop("messages", []):
            self.say(line)
        return result

    def copy_from_node(self, path: str | Path, target: Path) -> None:
        self._connection.fetch_file(str(path), str(target))

    def host_files(self, options: Json) -> HostFiles:
        """For a module with the options `lock_dir` and `sources`."""
        lock_dir = Path(options["lock_dir"]).absolute()
        return HostFiles(self.host, self.supplier(options["sources"]), lock_dir, save=not self._task.check_mode)

    def supplier(self, sources: Json, host: str | None = None) -> Supplier:
        return Supplier(Sources.from_options(sources), RUN_DIR, lambda text: self.say(text, host))
