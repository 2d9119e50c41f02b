"""python -m testhosts create|destroy FOLDER, as root. `create` reads the hosts' descriptions as JSON from stdin."""

import json
import sys
from pathlib import Path

from testhosts.lab import create, destroy

verb, folder = sys.argv[1:]
destroy(Path(folder))
if verb == "create":
    create(Path(folder), json.load(sys.stdin))
