"""The molecule scenarios."""

import os
import sys

import pytest

from support.programs import PROJECT, run_tool

SCENARIOS = sorted(path.parent.name for path in PROJECT.glob("molecule/*/molecule.yml"))


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="test hosts need Linux namespaces and root")
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(scenario, capsys):
    done = run_tool("molecule", "test", "--scenario-name", scenario)
    totals = [line.strip("= ") for line in done.stdout.splitlines() if " passed in " in line]
    with capsys.disabled():
        print(f"\n{scenario}: {'; '.join(totals)}")
    assert done.returncode == 0, done.stdout[-30000:]
    assert totals
