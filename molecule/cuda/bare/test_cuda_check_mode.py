"""After `--check` on Macs that have nothing."""

import pytest


@pytest.mark.parametrize("name", ["macbook", "egpu"])
def test_the_whole_stack_is_planned_and_no_file_changed(lab, name):
    row = lab.report()[name]
    assert (row["state"], row["backend"]) == ("would change", "cuda")
    assert (row["versions"]["cuda"], row["versions"]["cudnn"], row["versions"]["python"][:3]) == ("8.0", "5.1", "3.6")
    assert lab.changed_since_bare(name) == []
