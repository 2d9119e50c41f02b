"""The survey as a program, which stays on a node as one zip file: python -I FILE PREFIX OPTIONS.

It is no Ansible module, so that a settled node costs one SSH command and none of Ansible's imports.
"""

from __future__ import annotations

import gc
import json
import os
import sys
from pathlib import Path

from ..errors import MaclabError
from ..files import replacing
from ..prefix.layout import Prefix
from ..records.codec import to_json
from .node import survey

INSTALL = "--install"


def main() -> None:
    if sys.argv[1] == INSTALL:
        _install(Path(sys.argv[0]), Path(sys.argv[2]))
        return
    gc.disable()  # a survey is short, and a manifest has 100,000 objects that each collection would visit
    prefix, options = Prefix(Path(sys.argv[1])), json.loads(sys.argv[2])
    interpreter = options["interpreter"] and os.path.expanduser(os.path.expandvars(options["interpreter"]))
    try:
        answer = {
            "survey": to_json(survey(prefix, interpreter, rehash=options["rehash"], is_quick=options["is_quick"]))
        }
    except (MaclabError, OSError) as error:
        answer = {"problem": str(error)}
    print(f"maclab:answer={json.dumps(answer)}")
    gc.freeze()  # or Python would still collect as it ends


def _install(source: Path, target: Path) -> None:
    """Python keeps no bytecode for a zip file, so it goes into the file."""
    # Not at the top, as every survey would pay for them.
    import compileall
    import py_compile
    import tempfile
    import zipapp
    import zipfile

    with zipfile.ZipFile(source) as archive, tempfile.TemporaryDirectory(dir=source.parent) as folder:
        archive.extractall(folder)
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        compileall.compile_dir(folder, quiet=1, legacy=True, invalidation_mode=mode, stripdir=folder)
        with replacing(target) as draft:
            zipapp.create_archive(folder, draft)
