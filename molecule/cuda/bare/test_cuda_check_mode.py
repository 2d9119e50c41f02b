"""After `--check` on Macs that have nothing."""

import pytest


@pytest.mark.parametrize("name", ["macbook", "egpu"])
def test_the_whole_stack_is_planned_and_no_file_changed(lab, name):
    row = lab.report()[name]
    assert (row["state"], row["backend"]) == ("would change", "cuda")
    assert (row["versions"]["cuda"], row["versions"]["cudnn"], row["versions"]["python"][:3]) == ("8.0", "5.1", "3.6")
    assert lab.changed_since_bare(name) == []


def test_one_run_serves_metal_and_cuda_macs(lab):
    run = lab.play("macbook,silicon", "--check")
    assert run.status == 0
    found = {name: (row["backend"], row["versions"]["tensorflow"]) for name, row in run.hosts.items()}
    assert found == {"macbook": ("cuda", "1.1.0"), "silicon": ("metal", "2.19.1")}
