"""See library/node_inspect.py."""

from __future__ import annotations

import gc
from dataclasses import replace
from typing import ClassVar

from ansible.errors import AnsibleConnectionFailure, AnsibleError
from ansible.module_utils.common.validation import check_type_list
from ansible.utils.display import Display

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..module_utils.records.codec import from_json, prepare, to_json
from ..module_utils.records.outcome import Failure
from ..module_utils.records.run import Inspection
from ..module_utils.records.survey import Survey
from ..plugin_utils.action import SOURCES_OPTION, MaclabAction
from ..plugin_utils.plan.spelling import check_spelling, our_variables
from ..plugin_utils.reach import survey_code
from ..plugin_utils.reach.remote import connection_settings
from ..plugin_utils.run.failures import failure_in, failure_of
from ..plugin_utils.run.settings import read_settings, role_defaults

# Ansible imports an action before it forks, so these do their work once for all hosts.
our_variables()
survey_code.file_name()
prepare(Inspection)
gc.freeze()  # or each fork's garbage collector would visit, and so copy, all that is loaded by now


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "sources": SOURCES_OPTION,
        "rehash": {"type": "bool", "default": False},
        "goal": {"type": "str"},
    }
    is_a_step = False

    def act(self, options: Json, variables: Json) -> Json:
        # no_log is for the result. It would also hide why SSH fails, and no command here holds a secret.
        self._connection._play_context.no_log = False
        self._found = Inspection(use=self._task._uuid)
        try:
            self._inspect(options, variables)
        except AnsibleConnectionFailure as error:
            failure = failure_in({"unreachable": True, "msg": error.message}, "reach")
            is_away = self._found.settings and self._found.settings.is_optional
            self._found = replace(self._found, failure=replace(failure, state="away") if is_away else failure)
        except (MaclabError, OSError, AnsibleError) as error:
            ours = MaclabError(error.message) if isinstance(error, AnsibleError) else error
            self._found = replace(self._found, failure=failure_of(ours, self.host, "survey"))
        return dict(to_json(self._found))

    def _inspect(self, options: Json, variables: Json) -> None:
        own = check_type_list(self._templar.template(variables.get("maclab_own_variables")) or [])
        for warning in check_spelling(name for name in variables if name not in own):
            Display().warning(warning)
        templar = self._templar.copy_with_new_env(available_variables={**role_defaults(), **variables})
        settings = read_settings(variables, templar.template, options["sources"])
        self._found, is_quick = replace(self._found, settings=settings), options["goal"] == "status"
        if settings.assumed and options["goal"] == "lock":
            return
        self.refuse_forced_escalation()
        contact = self.contact(settings.sources)
        asked = survey_code.options_for(
            settings.pins["interpreter"] or None, rehash=options["rehash"], is_quick=is_quick
        )
        # To check every file is also to trust no code that lies on the node.
        answered = contact.probe(settings.prefix, None if options["rehash"] else asked)
        if is_quick and not contact.has_runtime(answered, settings.platform):
            state = "needs a run" if "is_enrolled" in answered else "not installed"
            self._found = replace(self._found, failure=Failure("", state, "reach"))
            return
        host = contact.reach(answered, settings.platform)
        host = replace(
            host,
            has_outdated_ctimes="has_outdated_ctimes" in answered,
            lacks_survey_code="has_survey_code" not in answered,
            reached_at=None if self._connection.transport == "local" else host.reached_at,
        )
        self._found = replace(self._found, host=host)
        if host.temporary_python or "answer" not in answered:
            answered = self.remote_with(host.python).survey(host.python, host.prefix, asked, survey_code.packed())
        survey = from_json(Survey, survey_code.survey_in(answered))
        connection = connection_settings(self._connection, self._play_context) if survey.nvidia else None
        self._found = replace(self._found, node=survey, connection=connection)
