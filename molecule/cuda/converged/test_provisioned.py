"""The two Macs as the converge step left them."""

import pytest

from harness import PYTHON

MACS = ["macbook", "egpu"]
TOOLKIT = "/Developer/NVIDIA/CUDA-8.0"
LIBRARIES = {
    **{f"lib{name}.8.0.dylib": f"{TOOLKIT}/lib/" for name in ("cudart", "cublas", "cufft", "curand")},
    "libcupti.8.0.dylib": f"{TOOLKIT}/extras/CUPTI/lib/",
    "libcudnn.5.dylib": "/opt/maclab/cudnn/5.1.10-",
    "libcuda.1.dylib": "/usr/local/cuda/lib/libcuda.dylib",
}
SHOW = 'printf "%s\\n" "$CUDA_HOME" "$PATH" "$DYLD_LIBRARY_PATH" "$LD_LIBRARY_PATH"; command -v python'


def test_both_are_ready_and_settled(lab, rerun):
    assert [rerun.hosts[name]["gpu"] for name in MACS] == ["NVIDIA GeForce GT 750M", "NVIDIA TITAN Xp"]
    assert "tf 1.0.0, cuda 8.0, cudnn 5.1, py 3.6" in rerun.row("egpu")
    assert all(rerun.row(name).endswith("ready, GPU not verified") for name in MACS)
    assert rerun.modules == []
    assert all(lab.computes(name) for name in MACS)


@pytest.mark.parametrize("name", MACS)
def test_both_drivers_are_loaded_and_nothing_is_left_behind(mac, name):
    assert mac(name).kexts() == {"com.nvidia.web.NVDAResmanWeb", "com.nvidia.CUDA"}
    assert not {"disk3", "locked_out"} & {path.name for path in mac(name).state.iterdir()}
    assert (mac(name).root / ".stand-in/stubs_run").read_text() == ""


def test_high_sierra_gets_a_later_cuda_driver_than_the_toolkits(mac):
    info = "Library/Frameworks/CUDA.framework/Versions/A/Resources/Info.plist"
    assert "418.163" in (mac("macbook").root / info).read_text()
    assert "8.0.61" in (mac("egpu").root / info).read_text()


@pytest.mark.parametrize("folder", ["/opt/maclab/current/python/lib", "/usr/local/lib"])
def test_every_library_is_where_dyld_looks_without_a_variable(mac, folder):
    found = {name: mac("macbook").real_path(f"{folder}/{name}") or "" for name in LIBRARIES}
    assert {name: path for name, path in found.items() if not path.startswith(LIBRARIES[name])} == {}


@pytest.mark.parametrize(
    "start",
    [
        "{python} -c %s",
        "sudo {python} -c %s",
        "env -i /opt/maclab/current/env/bin/python -c %s",  # as launchd or PyCharm would
    ],
)
def test_however_python_is_started_the_libraries_lie_on_its_run_path(lab, start):
    ask = "import os, sys; print(*os.listdir(os.path.dirname(os.path.realpath(sys.executable)) + '/../lib'))"
    child = f"import shlex, subprocess, sys; subprocess.run(sys.executable + ' -c ' + shlex.quote({ask!r}), shell=True)"
    for program in (ask, child):
        assert set(lab.host("egpu").check_output(start.format(python=PYTHON), program).split()) >= LIBRARIES.keys()


def test_usr_local_cuda_is_as_nvidia_lays_it_out(mac):
    macbook = mac("macbook")
    home = macbook.root / "usr/local/cuda"
    assert not any(path.is_symlink() for path in (home, home / "lib", home / "lib/libcuda.dylib"))
    assert "release 8.0" in macbook.host.check_output("/usr/local/cuda/bin/nvcc -V")
    assert "CUDNN_MINOR      1" in macbook.host.check_output("cat /usr/local/cuda/include/cudnn.h")
    assert macbook.real_path("/usr/local/cuda/lib/libcudnn.dylib").endswith("/lib/libcudnn.5.dylib")


@pytest.mark.parametrize("shell", ["bash", "zsh"])
@pytest.mark.parametrize("inherited", ["", ":/own/lib::/usr/local/cuda/lib:/own/lib:"])
def test_login_shells_get_clean_variables_also_when_nested(lab, shell, inherited):
    inner = lab.host("macbook").backend.quote(f"{shell} -l -c %s", SHOW)
    output = lab.host("macbook").check_output(f"env DYLD_LIBRARY_PATH=%s {shell} -l -c %s", inherited or "", inner)
    home, path, dyld, ld, python = output.splitlines()
    ours = "/usr/local/cuda/lib:/usr/local/cuda/extras/CUPTI/lib"
    assert (home, dyld, ld, python) == ("/usr/local/cuda", f"{ours}:/own/lib" if inherited else ours, ours, PYTHON)
    entries = path.split(":")
    assert entries[:2] == ["/opt/maclab/current/bin", "/usr/local/cuda/bin"]
    assert len(entries) == len(set(entries) - {""})


def test_the_owners_lines_and_modes_are_untouched(mac):
    etc = mac("macbook").root / "private/etc"
    assert (etc / "profile").read_text().splitlines()[:-1] == [
        "# The owner's own line",
        "export PATH=$PATH:/opt/own/bin",
    ]
    assert (etc / "zprofile").stat().st_mode & 0o777 == 0o444


def test_the_virtualenv_activates_and_every_process_has_a_large_jit_cache(lab):
    ask = (
        "import keras, os, tensorflow as tf; print(keras.__version__, tf.__version__, os.environ['CUDA_CACHE_MAXSIZE'])"
    )
    output = lab.host("egpu").check_output(". /opt/maclab/current/bin/activate && python -c %s", ask)
    assert output == f"2.0.8 1.0.0 {2 << 30}"
