"""The survey's code, packed for a node, where it is known by the digest in its name."""

from __future__ import annotations

import hashlib
import io
import json
import zipfile
from functools import cache

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ..program_sources import program_sources
from .remote import Remote

START = "from module_utils.survey.main import main\n\nmain()\n"


@cache
def _sources() -> dict[str, str]:
    return program_sources(START, "module_utils/survey/main.py")


@cache
def file_name() -> str:
    return f"maclab-survey-{hashlib.sha256(json.dumps(_sources()).encode()).hexdigest()[:16]}.zip"


def packed() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in _sources().items():
            archive.writestr(name, text)
    return content.getvalue()


def options_for(interpreter: str | None, *, rehash: bool, is_quick: bool = False) -> str:
    return json.dumps({"interpreter": interpreter, "rehash": rehash, "is_quick": is_quick})


def install_survey_code(remote: Remote, prefix: str) -> None:
    """It is sent without sudo, which may want a terminal in place of standard input."""
    code = packed()
    with remote.folder() as folder:
        remote.run("send the survey's code", 'cat >"$1"', f"{folder}/survey.zip", stdin=code)
        arguments = (f"{folder}/survey.zip", hashlib.sha256(code).hexdigest(), prefix, file_name())
        remote.run_file(f"keep the survey's code in {prefix}", "keep_survey.sh", *arguments, escalate=True)


def survey_in(answered: Json) -> Json:
    answer = json.loads(answered["answer"])
    if "problem" in answer:
        raise MaclabError(answer["problem"])
    return dict(answer["survey"])
