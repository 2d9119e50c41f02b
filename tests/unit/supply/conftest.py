import pytest

from support.controller import Controller
from support.mirror import Mirror


@pytest.fixture
def controller(tmp_path):
    with Mirror("lab:s3cr%40t") as mirror:
        yield Controller(tmp_path, mirror)
