import pytest

from ansible_collections.maclab.tensorflow.plugins.plugin_utils.jobs.proof import holding_up

READY, DONE = {"ready": True}, {"done": True}


@pytest.mark.parametrize(
    ("findings", "silent", "named"),
    [
        ({"a": READY, "b": DONE, "c": READY}, ["b"], ["b"]),
        ({"a": READY, "b": {}, "c": {}}, ["a", "b"], ["b"]),
        ({"a": READY, "b": {}}, ["a"], ["b"]),
        ({"a": READY, "b": DONE, "c": {}}, [], ["c"]),
        ({"a": READY, "b": DONE, "c": READY}, [], ["a", "c"]),
    ],
)
def test_the_task_that_hangs_is_named_and_not_those_that_wait_for_it(findings, silent, named):
    assert holding_up(findings, silent) == named
