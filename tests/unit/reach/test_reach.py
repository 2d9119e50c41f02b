import os
import shlex
import subprocess
import sys
import tarfile

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.files import sha256_of
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.plan.prefix import require_spellable
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.reach import survey_code
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.reach.host import clean_prefix, describe_host
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.reach.leftovers import folder_name, leftovers
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.reach.names import PATTERNS
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.reach.remote import Remote
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.runtimes import runtime_for
from support.programs import script

PROBED = {"system": "Darwin", "machine": "arm64", "uid": "501", "prefix": "/opt/maclab"}


def execute_after_a_noisy_login(command, sudoable, in_data):
    done = subprocess.run(f"printf 'Welcome! '; {command}", shell=True, input=in_data, capture_output=True, check=False)
    stdout = done.stdout.decode()
    return {
        "rc": done.returncode,
        "stdout": stdout,
        "stdout_lines": stdout.splitlines(),
        "stderr": done.stderr.decode(),
    }


@pytest.fixture
def remote():
    return Remote(execute_after_a_noisy_login, lambda _: None)


def test_the_probe_expands_the_home_folder_and_ignores_a_banner(remote, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    host = describe_host(remote.run_file("probe", "probe.sh", "~/my lab", "", ""), None)
    assert (host.prefix, host.escalate) == (f"{tmp_path}/my lab", False)


def test_a_python_with_a_wrong_hash_is_not_unpacked(remote, tmp_path):
    (tmp_path / "sent").write_bytes(bytes(range(256)))
    (tmp_path / "incoming").mkdir()
    remote.send({"archive": tmp_path / "sent"}, str(tmp_path / "incoming"))
    assert (tmp_path / "incoming/archive").read_bytes() == bytes(range(256))
    with pytest.raises(MaclabError, match="and was refused"):
        remote.run_file("unpack", "unpack.sh", f"{tmp_path}/incoming/archive", "0" * 64, "digest", f"{tmp_path}/prefix")
    assert [path.name for path in (tmp_path / "prefix").iterdir()] == [".origin"]


@pytest.mark.parametrize(
    ("escalate", "stdout", "stderr", "expected"),
    [
        (True, "\r\nNo room.\r\n", "Shared connection to mac01 closed.\r\n", ["No room."]),
        (True, "No room.\r\n", "A banner\r\nConnection to mac01 closed.\r\n", ["No room.", "A banner"]),
        (True, "", "No room.\n", ["No room."]),
        (False, "Welcome!\n", "No room.\n", ["No room."]),
        (False, "No room.\n", "", ["No room."]),
    ],
)
def test_a_scripts_complaint_is_shown_also_through_the_terminal_that_sudo_gets(escalate, stdout, stderr, expected):
    result = {"rc": 1, "stdout": stdout, "stdout_lines": stdout.splitlines(), "stderr": stderr}
    with pytest.raises(MaclabError) as caught:
        Remote(lambda *_, **__: result, print).run("unpack", "script", escalate=escalate)
    assert str(caught.value).splitlines() == ["Could not unpack.", *expected]


@pytest.mark.parametrize(
    "prefix", ["maclab", "/", "/opt/..", "/opt/a:b", "/opt/'x'", "/opt/$(id)", "/opt/a\nb", "~other/x"]
)
def test_a_prefix_that_would_not_stay_text_is_refused(prefix):
    with pytest.raises(MaclabError, match="maclab_prefix is"):
        clean_prefix(prefix)


@pytest.mark.parametrize("changes", [{}, {"uid": "0", "writable": "yes", "user_owned": "yes"}])
def test_root_does_not_work_in_a_users_folder(changes):
    assert describe_host(PROBED | changes, None).as_root
    with pytest.raises(MaclabError, match="an ordinary user controls /opt"):
        describe_host(PROBED | changes | {"user_folder": "/opt"}, None)


def test_an_unknown_platform_is_named():
    with pytest.raises(MaclabError, match="platform is FreeBSD arm64"):
        runtime_for(describe_host(PROBED | {"system": "FreeBSD"}, None).platform)


def test_only_the_folders_of_runs_that_have_ended_are_leftovers():
    with subprocess.Popen(["true"]) as ended:
        pass
    live, others = f"/tmp/{folder_name()}.AbCd1234", f"/tmp/maclab.0000aaaa-{ended.pid}.AbCd1234"
    dead, old = live.replace(f"-{os.getppid()}.", f"-{ended.pid}."), "/tmp/maclab.0000aaaa-1.AbCd1234"
    found = {live: "", others: "", dead: "", old: old, "/tmp/maclab.notes": "old"}
    assert leftovers({f"temporary {folder}": age for folder, age in found.items()}) == [dead, old]


def probe(remote, prefix):
    return remote.run_file("probe", "probe.sh", clean_prefix(str(prefix)), "", "", *PATTERNS)


@pytest.fixture
def install(remote, tmp_path):
    script(tmp_path / "python/bin/python3", "true")
    script(tmp_path / "python/lib/module.py", "# as it was")
    with tarfile.open(archive := tmp_path / "python.tar.gz", "w:gz") as tar:
        tar.add(tmp_path / "python", ".")

    def unpack(prefix):
        receipt = describe_host(probe(remote, prefix), None).first_receipt
        remote.run_file("unpack", "unpack.sh", str(archive), sha256_of(archive), "digest", str(prefix), receipt)
        return prefix / "runtime"

    return unpack


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Mounting needs Linux and root.")
def test_a_folder_in_which_no_program_may_run_is_named(install, tmp_path):
    (folder := tmp_path / "hardened").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "noexec,mode=755", "none", folder], check=True)
    try:
        with pytest.raises(MaclabError, match=f"No program may run in {folder}/lab. Is its file system mounted with"):
            install(folder / "lab")
    finally:
        subprocess.run(["umount", folder], check=True)


@pytest.mark.parametrize("name", ["", "/läb", "/la\u0308b", "/प्रयोगशाला"])
def test_the_home_folder_and_any_letter_make_a_prefix(remote, tmp_path, monkeypatch, name):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert describe_host(probe(remote, f"~{name}/"), None).prefix == f"{tmp_path}{name}"


def test_python_2_is_refused_a_prefix_that_it_cannot_spell():
    require_spellable("/opt/läb", "3.5")
    require_spellable("/opt/lab", "2.7")
    with pytest.raises(MaclabError, match="only ASCII paths"):
        require_spellable("/opt/läb", "2.7")


def test_a_first_install_names_all_that_is_in_its_way(remote, tmp_path):
    in_the_way = [
        "cudnn",
        "current",
        "environment.sh",
        "generations/100",
        "logs/worker-0.log",
        "receipt.json",
        "runtime",
    ]
    for name in (*in_the_way, "cache/notes.txt", "logs/2024.log", "generations/x", "thesis.tex"):
        script(tmp_path / name / "theirs" if name in ("current", "generations/100", "runtime") else tmp_path / name, "")
    host = describe_host(probe(remote, tmp_path), None)
    assert (host.is_enrolled, host.taken) == (False, [f"{tmp_path}/{name}" for name in in_the_way])


def test_a_runtime_that_is_not_ours_outlives_an_install_and_an_uninstall(remote, install, tmp_path):
    runtime = install(tmp_path / "prefix")
    (runtime / "maclab-digest").unlink()
    host = describe_host(probe(remote, runtime.parent), None)
    assert (host.is_enrolled, host.taken) == (True, [str(runtime)])
    with pytest.raises(MaclabError, match="runtime is not ours"):
        install(runtime.parent)
    assert remote.run_file("remove", "remove.sh", str(runtime.parent)) == {"has_others": "yes"}
    assert (runtime / "lib/module.py").exists()


def test_jobs_that_stay_are_not_called_other_peoples(remote, install, tmp_path):
    prefix = install(tmp_path / "prefix").parent
    script(prefix / "jobs/one/train.py", "")
    assert remote.run_file("remove", "remove.sh", str(prefix)) == {"has_jobs": "yes"}


def test_only_the_drafts_of_killed_runs_are_removed(remote, install, tmp_path):
    with subprocess.Popen(["true"]) as ended:
        pass
    marks = {
        "killed00": ("maclab-draft", ended.pid),
        "running0": ("maclab-draft", os.getpid()),
        "theirs00": ("notes", 1),
    }
    for name, (mark, pid) in marks.items():
        (tmp_path / f"prefix/.runtime.{name}").mkdir(parents=True)
        (tmp_path / f"prefix/.runtime.{name}/{mark}").write_text(f"{pid}\n")
    install(tmp_path / "prefix")
    remote.run_file("remove", "remove.sh", str(tmp_path / "prefix"))
    assert sorted(os.listdir(tmp_path / "prefix")) == [".runtime.running0", ".runtime.theirs00"]


@pytest.mark.parametrize(
    ("touch", "is_intact"),
    [
        (lambda path: path.chmod(path.stat().st_mode), True),
        (lambda path: path.chmod(0o757), False),
        (lambda path: path.chmod(0o644), False),
        (lambda path: path.write_text(path.read_text().replace("was", "saw")), False),
    ],
)
def test_a_runtime_file_whose_ctime_moved_is_judged_by_its_content(remote, install, tmp_path, touch, is_intact):
    runtime = install(tmp_path / "prefix")
    module = runtime / "lib/module.py"
    touch(module)
    while module.stat().st_ctime_ns <= (runtime / "maclab-digest").stat().st_mtime_ns:
        module.chmod(module.stat().st_mode)
    assert ("runtime" in probe(remote, runtime.parent)) == is_intact


def test_a_temporary_folder_is_listed_only_if_it_has_our_mark(remote, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / f"{folder_name()}.theirs00").mkdir()
    ours = remote.make_folder()
    assert [key for key in probe(remote, tmp_path) if key.startswith("temporary ")] == [f"temporary {ours}"]


def test_small_files_travel_together_and_all_arrive_whole(tmp_path, monkeypatch):
    for name in ("CHUNK_BYTES", "LARGE_CHUNK_BYTES"):
        monkeypatch.setattr(f"{Remote.__module__}.{name}", 1000)
    commands, contents = [], {f"file{size}": os.urandom(size) for size in (10, 20, 300, 800, 2500)}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "incoming").mkdir()

    def execute(command, **options):
        commands.append(command)
        return execute_after_a_noisy_login(command, **options)

    Remote(execute, lambda _: None).send({name: tmp_path / name for name in contents}, str(tmp_path / "incoming"))
    assert {path.name: path.read_bytes() for path in tmp_path.glob("incoming/*")} == contents
    assert len(commands) == 1 + 1 + 3


def test_the_survey_needs_no_ansible_leaves_no_trace_and_once_installed_comes_with_the_probe(
    remote, tmp_path, monkeypatch
):
    script(tmp_path / "python/bin/python3", f'exec {shlex.quote(os.path.realpath(sys.executable))} -S "$@"')
    with tarfile.open(archive := tmp_path / "python.tar.gz", "w:gz") as tar:
        tar.add(tmp_path / "python", ".")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    prefix, asked = str(tmp_path / "prefix"), survey_code.options_for(None, rehash=False)
    remote.run_file("unpack", "unpack.sh", str(archive), sha256_of(archive), "digest", prefix)

    def probed():
        return remote.run_file("probe", "probe.sh", prefix, survey_code.file_name(), asked)

    assert "answer" not in probed()
    sent = survey_code.survey_in(remote.survey(f"{prefix}/runtime/bin/python3", prefix, asked, survey_code.packed()))
    survey_code.install_survey_code(remote, prefix)
    assert (probed()["runtime"], survey_code.survey_in(probed())["gpus"]) == ("digest", sent["gpus"])
    assert list((tmp_path / "temporary").iterdir()) == []
