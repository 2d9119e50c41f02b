"""What researchers do, with the maclab command alone."""

import json
import os
import re
import subprocess

from harness import eventually
from support.programs import script

SHOWING = """
import json, os, sys
config = json.loads(os.environ["TF_CONFIG"])
print("sees", json.dumps([sorted(os.listdir()), sys.argv[1:], os.environ.get("OWN"), len(config["cluster"]["worker"])]))
os.makedirs("out/deep")
open("out/deep/r\\xe9sult.bin", "wb").write(bytes(range(256)) * 40000)
open("empty", "w")
"""
FILES = {"show.py": SHOWING, ".gitignore": ".env\r\n", ".env": "SECRET=1", "ray.py": "1 / 0"}
WORDS = ["a b", "$(id)", "it's", "--name", ""]


def seen_in(output):
    return [json.loads(line.partition("] sees ")[2]) for line in output.splitlines() if "] sees " in line]


def test_two_jobs_run_a_third_waits_and_a_stop_leaves_no_process(lab, maclab, left):
    large, small = maclab.hold("large", 2), maclab.hold("small")
    assert sorted([*large, *small]) == ["linux", "mac", "server"]
    maclab("run -d -n 2 --name third stubborn.py")
    eventually(lambda: "for 2 GPUs" in maclab.row("ps", "third"), pause=1)
    assert maclab.row("ps", "third").endswith("for 2 GPUs; in use: 2 by admin's large, 1 by admin's small")
    assert maclab.row("nodes", *small).endswith("busy 0 of 1 default 2.19.1 small (admin)")
    assert "small is running. Choose another name" in maclab("run --name small stubborn.py").stderr
    assert maclab("ray job list").stdout.count("RUNNING: 'RUNNING'") == 3
    assert re.search(r"^ *\S+/3.0 GPU", maclab("ray status").stdout, re.MULTILINE)
    assert re.search("up, as wanted .* joined +small$", lab.play(*small, playbook="status.yml").row(*small))

    assert maclab("stop large").stdout.endswith(": stopped\n")
    assert maclab.wait_for_start("third", 2).keys() == large.keys()
    for name in ("small", "third"):
        maclab(f"stop {name}")
    assert eventually(lambda: not left())
    assert maclab("logs -f large").rc == 143
    maclab("fetch large --to results")
    assert (maclab.folder / "results/outputs/written.txt").read_text() == "kept"


def test_a_job_gets_its_folder_and_words_and_gives_back_what_it_wrote(maclab):
    maclab.write(FILES)
    done = maclab("run -n 3 -e 'OWN=; x' show.py", *WORDS)
    assert done.rc == 0
    assert seen_in(done.stdout) == [[[".gitignore", "ray.py", "show.py", "stubborn.py"], WORDS, "; x", 3]] * 3
    assert "[worker-1 on mac] sees" in done.stdout
    maclab("fetch show")
    (results,) = maclab.folder.glob("show-*")
    assert (results / "job.log").read_text() == done.stdout
    assert (results / "outputs/out/deep/r\xe9sult.bin").read_bytes() == bytes(range(256)) * 40000
    assert sorted(path.name for path in results.glob("outputs/*")) == ["empty", "out"]
    assert "is there already" in maclab("fetch show").stderr


def test_a_failure_ends_the_others_is_diagnosed_and_is_the_exit_status(maclab, left):
    failing = "import os, sys\nif '\"index\": 1' not in os.environ['TF_CONFIG']: import stubborn\n"
    maclab.write({"fail.py": failing + "print('ModuleNotFoundError: No module named \\'tensorflow\\''); sys.exit(7)"})
    done = maclab("run -n 2 --retries 1 fail.py")
    assert (done.rc, done.stdout.count("It runs on"), eventually(lambda: not left())) == (7, 1, True)
    assert "[maclab] Cause: tensorflow_not_installed." in done.stdout
    assert "exited with status 7." in maclab.row("ps", "fail")


def test_what_the_lab_can_never_give_is_refused_at_once(maclab):
    for words, phrase in {
        "run -n 4 stubborn.py": "needs 4 GPUs of one stack, and the lab can never give that",
        "run --env course stubborn.py": "has the environment course. They have: default.",
        "run ../elsewhere.py": "This folder has no file",
        "logs nothing": "There is no job nothing",
    }.items():
        done = maclab(words)
        assert (done.rc, phrase in done.stderr) == (125, True), words


def test_a_laptop_does_the_same_through_ssh(lab, tmp_path):
    script(tmp_path / "bin/ssh", f'exec /usr/bin/ssh -F "{lab.folder}/ssh_config" "$@"')
    project = tmp_path / "project"
    project.mkdir()
    (project / ".rayignore").write_text("large\n")
    with (project / "large").open("w") as large:
        large.truncate(10**9)
    for name, text in FILES.items():
        (project / name).write_text(text.replace("\r", ""))

    def on_the_laptop(*words):
        command = [lab.files("mac") / "opt/maclab/ray/code/maclab-over-ssh", *words]
        variables = {**os.environ, "MACLAB_HOST": "mac", "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
        return subprocess.check_output(command, cwd=project, env=variables, text=True)

    output = on_the_laptop("run", "--name", "afar", "show.py", *WORDS, "two\nlines\n")
    assert seen_in(output) == [[[".gitignore", ".rayignore", "ray.py", "show.py"], [*WORDS, "two\nlines\n"], None, 1]]
    on_the_laptop("fetch", "afar", "--to", "results")
    assert (project / "results/outputs/empty").exists()
