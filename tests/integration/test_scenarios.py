"""The molecule scenarios."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.programs import PROJECT, run_tool

SCENARIOS = sorted(path.parent.name for path in PROJECT.glob("molecule/*/molecule.yml"))
AT_ONCE = 2  # one scenario mostly keeps one core busy

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="test hosts need Linux namespaces and root"
)


@pytest.fixture(scope="module")
def runs(request):
    chosen = [item.callspec.params["scenario"] for item in request.session.items if item.path == request.path]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {name: pool.submit(run_tool, "molecule", "test", "--scenario-name", name) for name in chosen}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(runs, scenario, capsys):
    done = runs[scenario].result()
    totals = [line.strip("= ") for line in done.stdout.splitlines() if " passed in " in line]
    with capsys.disabled():
        print(f"\n{scenario}: {'; '.join(totals)}")
    assert done.returncode == 0, done.stdout[-30000:]
    assert totals
