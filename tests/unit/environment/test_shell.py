import subprocess

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.environment.shell import (
    provide_shell,
    remove_shell,
    shell_inputs,
)
from ansible_collections.maclab.tensorflow.plugins.module_utils.job import Job
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.layout import Prefix

OWN_LINES = b"# caf\xe9\r\nexport TOKEN=secret\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "dotfile").write_bytes(OWN_LINES)
    (tmp_path / ".bash_profile").symlink_to("dotfile")
    return tmp_path


def test_a_users_profiles_get_one_line_and_lose_it_again(home):
    job = Job(Prefix(home / "it's $(a) lab"))
    predicted = provide_shell(Job(job.prefix, check_mode=True), system_wide=False, cuda=False)
    assert (predicted["changed"], job.prefix.path.exists(), "secret" in str(predicted)) == (True, False, False)

    assert [provide_shell(job, system_wide=False, cuda=False)["changed"] for _ in range(2)] == [True, False]
    path = subprocess.check_output(["sh", "-uc", 'PATH=:/bin::/bin; . ~/.bash_profile; echo "$PATH"'], text=True)
    assert path == f"{job.prefix.path}/current/bin:/bin\n"
    assert (home / ".bash_profile").is_symlink()

    assert remove_shell(job)["changed"]
    assert (home / "dotfile").read_bytes() == OWN_LINES
    assert (shell_inputs(job.prefix), (home / ".zprofile").exists()) == (None, False)


def test_a_profile_that_an_update_replaced_is_noticed(home):
    job = Job(Prefix(home / "lab"))
    provide_shell(job, system_wide=False, cuda=True)
    assert shell_inputs(job.prefix) == {"cuda": True}
    (home / ".zprofile").write_text("")
    assert shell_inputs(job.prefix) == {"drift": True}


def test_a_changed_mode_of_our_own_file_is_noticed_and_mended(home):
    job = Job(Prefix(home / "lab"))
    provide_shell(job, system_wide=False, cuda=False)
    (home / "lab/environment.sh").chmod(0o666)
    assert shell_inputs(job.prefix) == {"drift": True}
    assert provide_shell(job, system_wide=False, cuda=False)["changed"]
    assert shell_inputs(job.prefix) == {"cuda": False}
