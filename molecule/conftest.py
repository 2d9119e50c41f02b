import os
from pathlib import Path

import pytest

from harness import Lab


@pytest.fixture(scope="session")
def lab():
    return Lab(Path(os.environ["TESTHOSTS_DIR"]), Path(os.environ["MOLECULE_SCENARIO_DIRECTORY"]))
