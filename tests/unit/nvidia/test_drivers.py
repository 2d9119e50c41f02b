import plistlib

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.job import Job
from ansible_collections.maclab.tensorflow.plugins.module_utils.node import apple_tools
from ansible_collections.maclab.tensorflow.plugins.module_utils.nvidia import drivers, egpu
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.layout import Prefix
from support.programs import script

NVRAM = """case $1 in
  *=*) echo "${1#*=}" >"$0.${1%%=*}" ;;
  *) value=$(cat "$0.$1") && printf "%s\\t%s\\n" "$1" "$value" ;;
esac"""


@pytest.fixture
def install_kext(tmp_path, monkeypatch):
    monkeypatch.setattr(drivers, "KEXT_FOLDERS", [tmp_path])
    monkeypatch.setitem(apple_tools.ENVIRONMENT, "PATH", f"{tmp_path}:/usr/bin:/bin")
    script(tmp_path / "nvram", NVRAM)
    script(tmp_path / "sysctl", "echo a-boot")

    def install(name, required):
        (tmp_path / name / "Contents").mkdir(parents=True)
        info = {"IOKitPersonalities": {"NVDAStartup": {"NVDARequiredOS": required}}}
        (tmp_path / name / "Contents/Info.plist").write_bytes(plistlib.dumps(info))

    return install


@pytest.mark.parametrize(
    ("required", "build", "variable", "value"),
    [("15G", "15G22010", "boot-args", "-v nvda_drv=1"), ("16G29", "16G29", "nvda_drv", "1")],
)
def test_the_web_driver_is_switched_on_where_that_macos_looks(tmp_path, install_kext, required, build, variable, value):
    install_kext("NVDAStartupWeb.kext", required)
    (tmp_path / "nvram.boot-args").write_text("-v nvda_drv=0")
    job = Job(Prefix(tmp_path / "prefix"))
    assert [drivers.provide_web_driver(job, build, allow_untrusted=False)["changed"] for _ in range(2)] == [True, False]
    assert (tmp_path / f"nvram.{variable}").read_text().strip() == value


def test_an_enablers_kext_counts_only_on_its_own_build(install_kext):
    install_kext("NVDAEGPUSupport.kext", "17C88")
    assert [egpu.is_patched(build) for build in ("17C88", "17C89", "17C8")] == [True, False, False]
