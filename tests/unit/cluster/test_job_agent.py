import json
from pathlib import Path

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.scripts import job_agent


def stop_while_the_state_is_refused(jobs, monkeypatch, times):
    (jobs / "one").mkdir()
    (jobs / "one/job.json").write_text(json.dumps(dict.fromkeys(["token", "awaited", "lease_seconds", "tasks"])))
    (jobs / "one/state.json").write_text(json.dumps({"ended": {"chief-0": 0}, "reason": "finished", "groups": []}))
    read_bytes, refusals = Path.read_bytes, iter(range(1, times + 1))

    def read_unless_it_is_being_replaced(path):
        if path.name == "state.json" and next(refusals, None):
            raise PermissionError
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", read_unless_it_is_being_replaced)
    monkeypatch.setattr(job_agent, "IS_WINDOWS", True)
    monkeypatch.setattr(job_agent, "REREADS", 3)
    return job_agent.stop(jobs, "one")


def test_on_windows_a_state_that_is_being_replaced_is_read_again(tmp_path, monkeypatch):
    assert stop_while_the_state_is_refused(tmp_path, monkeypatch, 2) == {"ended": {"chief-0": 0}, "reason": "finished"}


def test_a_state_that_stays_closed_is_an_error(tmp_path, monkeypatch):
    with pytest.raises(PermissionError):
        stop_while_the_state_is_refused(tmp_path, monkeypatch, 100)
