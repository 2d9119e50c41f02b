"""Answer one request about a job on this host. The controller sends this text along, so it is never stale."""

from __future__ import annotations

import base64
import errno
import hashlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

if sys.platform != "win32":
    import fcntl

Json = dict[str, Any]
MARK = "maclab:"
WAIT_SECONDS, STOP_SECONDS, CHUNK_BYTES, REREADS = 1, 15, 1 << 18, 50
IS_WINDOWS = os.name == "nt"
SITE_PACKAGES = "env/Lib/site-packages" if IS_WINDOWS else "env/lib/python*/site-packages"
SW_VERS = "/usr/bin/sw_vers"
MADE_BY = "made_by.txt"  # in a job's folder: the member that made it


class Refusal(Exception):
    pass


def describe(jobs: Path, prefix: str, environment: str | None = None) -> Json:
    home = Path(prefix, "envs", environment) if environment else Path(prefix)
    generation, cluster = _current_of(home), Path(prefix, "cluster/cluster.json")
    if environment and not (generation / "receipt.json").exists():
        known = ", ".join(sorted(link.parent.name for link in Path(prefix).glob("envs/*/current"))) or "none"
        raise Refusal(f"It has no environment {environment}. Its named ones are: {known}.")
    if not cluster.exists() or not (generation / "receipt.json").exists():
        raise Refusal("It has not been set up as a member. Run gpu_mac.yml.")
    described, receipt = _read_shared(cluster), _read_shared(generation / "receipt.json")
    installed = generation.glob(f"{SITE_PACKAGES}/*.dist-info")
    addresses = {task["address"] for task in described["tasks"] if task["name"] in described["own"]}
    return {
        "cluster": described,
        "system": _system(),
        "lost_addresses": sorted(filter(_is_lost, addresses)),
        "verification": receipt["verification"],
        "python": str(generation / ("env/python.exe" if IS_WINDOWS else "bin/python")),
        "has_tf_keras": any(generation.glob(f"{SITE_PACKAGES}/tf_keras")),
        "is_protected": os.path.exists(described["firewall_mark"] or ""),
        "jobs": {_job_of(path): _start_of(path) for path in jobs.glob("*/job.json") if _is_a_job(path.parent)},
        "packages": dict(path.stem.lower().rpartition("-")[::2] for path in installed),
    }


def create(jobs: Path, name: str, host: str) -> Json:
    """Members may share the folder of jobs, as with a home on the network. The first then gets the plain name."""
    # On Windows that mode would close it to the tasks, which have no administrator's rights. A profile is private.
    folder, mode = jobs / name, 0o777 if IS_WINDOWS else 0o700
    try:
        folder.mkdir(mode, parents=True)
    except FileExistsError:
        folder = jobs / _with_host(name, host)
        folder.mkdir(mode)
    (folder / MADE_BY).write_text(host, encoding="utf-8")
    return {"folder": str(folder)}


def reserve(
    jobs: Path, name: str, job: Json, sha256: str, supervisor: str, modules: dict[str, str], guard: str = ""
) -> Json:
    """`modules` are for the tasks to import. On Windows, `guard` is the program that starts each."""
    folder = jobs / name
    ports = [_reserve_port(jobs, task["address"], task["port"]) for task in job["tasks"].values()]
    with (folder / "code.tar").open("rb") as stream:
        digest = hashlib.sha256()
        while block := stream.read(1 << 20):
            digest.update(block)
    if digest.hexdigest() != sha256:
        raise Refusal("The job's files did not arrive whole. Run again.")
    for task in job["tasks"]:
        with tarfile.open(folder / "code.tar") as archive:
            archive.extraction_filter = lambda member, _: member  # it is the operator's own, and has only plain files
            archive.extractall(folder / task)
    (folder / "code.tar").unlink()
    sent = {task: _files_in(folder / task) for task in job["tasks"]}
    (folder / "modules").mkdir()
    files = {"sent.json": json.dumps(sent), "supervisor.py": supervisor, "lease": ""}
    for file, text in {**files, **{f"modules/{file}": text for file, text in modules.items()}}.items():
        (folder / file).write_text(text, encoding="utf-8")
    for variables in (task["environment"] for task in job["tasks"].values()):
        theirs = variables.get("PYTHONPATH", os.environ.get("PYTHONPATH"))
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, [theirs, str(folder / "modules")]))
    if IS_WINDOWS:
        (folder / "guard.py").write_text(guard, encoding="utf-8")
        for task in job["tasks"].values():
            task["command"][:0] = [sys.executable, "-I", "-B", str(folder / "guard.py")]
            task["environment"].setdefault("PYTHONIOENCODING", "utf-8")
    (folder / "job.json").write_text(json.dumps(job))
    _start_supervisor(folder, ports)
    return {}


def _start_supervisor(folder: Path, ports: list[socket.socket]) -> None:
    command = [sys.executable, "-I", str(folder / "supervisor.py"), str(folder)]
    with (folder / "supervisor.lock").open("w") as lock, (folder / "supervisor.txt").open("w") as log:
        options: Json = {"stderr": log, "cwd": folder}
        if sys.platform == "win32":
            # sshd ends all that stays in its job object. To have the lock's file open is to hold it.
            flags = subprocess.CREATE_BREAKAWAY_FROM_JOB | subprocess.DETACHED_PROCESS
            started = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=lock, creationflags=flags, text=True, **options
            )
            assert started.stdin
            with started.stdin as pipe:
                pipe.write(" ".join(port.share(started.pid).hex() for port in ports))
        else:
            fcntl.flock(lock, fcntl.LOCK_EX)
            descriptors = [port.fileno() for port in ports]
            options |= {"pass_fds": [lock.fileno(), *descriptors], "start_new_session": True}
            subprocess.Popen([*command, *map(str, descriptors)], stdin=subprocess.DEVNULL, stdout=log, **options)


def recall(jobs: Path, name: str) -> Json:
    """The tasks of all its hosts, unless an earlier release started it."""
    return {"cluster": json.loads((_existing(jobs, name) / "job.json").read_bytes()).get("cluster", [])}


def poll(jobs: Path, name: str, offsets: dict[str, int], go: bool) -> Json:
    """It renews the lease, and waits a moment for output. A negative offset counts from the end."""
    folder = _existing(jobs, name)
    (folder / "lease").touch()
    if go:
        (folder / "go").touch()
    job, deadline = json.loads((folder / "job.json").read_bytes()), time.monotonic() + WAIT_SECONDS
    while True:
        state = _state(folder)  # before the output, so that none is missed after the end
        output = {task: _output(folder / f"{task}.log", offsets.get(task, 0)) for task in job["tasks"]}
        has_output = any(piece["data"] for piece in output.values())
        if has_output or state["reason"] or time.monotonic() > deadline:
            return {**state, "output": output, "awaited": job["awaited"]}
        time.sleep(0.1)


def stop(jobs: Path, name: str) -> Json:
    folder, deadline = _existing(jobs, name), time.monotonic() + STOP_SECONDS
    (folder / "stop").touch()
    while not (state := _state(folder))["reason"] and time.monotonic() < deadline:
        time.sleep(0.1)
    return state


def pack(jobs: Path, name: str, task: str) -> Json:
    """What the task wrote in its folder."""
    folder = _existing(jobs, name)
    sent = json.loads((folder / "sent.json").read_bytes())[task]
    written = [file for file, details in _files_in(folder / task).items() if sent.get(file) != details]
    descriptor, path = tempfile.mkstemp(".tar", "outputs-", folder)
    with open(descriptor, "wb") as stream, tarfile.open(fileobj=stream, mode="w", dereference=True) as archive:
        for file in written:
            archive.add(folder / task / file, file)
    return {"path": Path(path).as_posix(), "count": len(written)}


def remove_packed(jobs: Path, name: str, file: str) -> Json:
    (_existing(jobs, name) / file).unlink(missing_ok=True)
    return {}


def remove(jobs: Path, name: str, host: str) -> Json:
    """Only a folder that this member made: a start may have failed because the name was taken."""
    with suppress(OSError, ValueError):
        if (jobs / name / MADE_BY).read_text(encoding="utf-8") == host:
            shutil.rmtree(jobs / name, ignore_errors=True)
    return {}


def _current_of(home: Path) -> Path:
    settings = home / "current/bin/pyvenv.cfg"  # on Windows, in the place of a link
    named = re.match(r"home = (.+)", settings.read_text(encoding="utf-8")) if settings.exists() else None
    return Path(named[1]).parent if named else (home / "current").resolve()


def _system() -> Json:
    if not os.path.exists(SW_VERS):
        return {"os": "windows" if IS_WINDOWS else "linux", "os_version": None}
    # Or a Python that was built for macOS 10 would be told 10.16.
    environment = {**os.environ, "SYSTEM_VERSION_COMPAT": "0"}
    listed = subprocess.run([SW_VERS], env=environment, capture_output=True, text=True, check=False).stdout
    version = re.search(r"ProductVersion:\s*([\d.]+)", listed)
    return {"os": "macos", "os_version": version[1] if version else None}


def _is_lost(address: str) -> bool:
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
    except OSError as error:
        return error.errno == errno.EADDRNOTAVAIL
    return False


def _reserve_port(jobs: Path, address: str, port: int) -> socket.socket:
    """gRPC would share a TCP port without a word. The UDP port of that number is a lock that all users see."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    reserved = socket.socket(family, socket.SOCK_DGRAM)
    try:
        reserved.bind((address, port))
        with socket.socket(family) as probe:
            probe.settimeout(2)
            if probe.connect_ex((address, port)) == 0:
                raise OSError(errno.EADDRINUSE, "Address already in use")
    except OSError as error:
        reserved.close()
        if error.errno != errno.EADDRINUSE:
            raise Refusal(f"Port {port} of {address} cannot be had: {error.strerror}.") from error
        running = [_job_of(path) for path in jobs.glob("*/supervisor.lock") if _is_held(path)]
        holder = f"The job {running[0]} is running." if running else "Does another user's job or a program have it?"
        way_out = "Choose other hosts with --limit, or another tensorflow_job_port."
        raise Refusal(f"Port {port} of {address} cannot be had: {error.strerror}. {holder} {way_out}") from error
    return reserved


def _state(folder: Path) -> Json:
    is_alive, path = _is_held(folder / "supervisor.lock"), folder / "state.json"
    state = _read_shared(path) if path.exists() else {"ended": {}, "groups": []}
    if sys.platform != "win32" and not is_alive and _is_held(folder / "tasks.lock"):
        for group in state["groups"]:
            with suppress(OSError):
                os.killpg(group, signal.SIGKILL)
    return {"ended": state["ended"], "reason": None if is_alive else state.get("reason") or "crashed"}


def _read_shared(path: Path) -> Json:
    """Windows opens no file at the moment when another process replaces it."""
    for _ in range(REREADS if IS_WINDOWS else 0):
        with suppress(PermissionError):
            return dict(json.loads(path.read_bytes()))
        time.sleep(0.1)
    return dict(json.loads(path.read_bytes()))


def _is_held(lock: Path) -> bool:
    with suppress(FileNotFoundError):
        if sys.platform == "win32":
            try:
                lock.unlink()  # it is of no more use if that works
            except PermissionError:
                return True
        else:
            with lock.open() as stream:
                try:
                    fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
                except BlockingIOError:
                    return True
    return False


def _output(log: Path, offset: int) -> Json:
    if not log.exists():
        return {"data": "", "offset": 0}
    with log.open("rb") as stream:
        stream.seek(offset if offset >= 0 else max(0, log.stat().st_size + offset))
        return {"data": base64.b64encode(stream.read(CHUNK_BYTES)).decode(), "offset": stream.tell()}


def _files_in(folder: Path) -> dict[str, list[int]]:
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): [path.stat().st_size, path.stat().st_mtime_ns] for path in files}


def _with_host(name: str, host: str) -> str:
    return f"{name}@{quote(host, safe='')}"


def _job_of(file: Path) -> str:
    return file.parent.name.partition("@")[0]


def _start_of(file: Path) -> float:
    return float(json.loads(file.read_bytes()).get("started", file.stat().st_mtime))


def _is_a_job(folder: Path) -> bool:
    """By what reserve() recorded, as other programs name a file job.json too."""
    try:
        job = json.loads((folder / "job.json").read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(job, dict) and job.keys() >= {"token", "awaited", "lease_seconds", "tasks"}


def _existing(jobs: Path, name: str) -> Path:
    if not _is_a_job(jobs / name):
        raise Refusal(f"It has no job {name} in {jobs}.")
    return jobs / name


def answer(request: Json) -> None:
    offered = (describe, create, reserve, recall, poll, stop, pack, remove_packed, remove)
    verbs: Json = {verb.__name__: verb for verb in offered}
    jobs, arguments = Path(request["jobs"]).expanduser().absolute(), request["arguments"]
    try:
        if "name" in arguments and (jobs / (own := _with_host(arguments["name"], request["host"]))).exists():
            arguments["name"] = own
        result = verbs[request["verb"]](jobs, **arguments)
    except (Refusal, OSError) as error:
        result = {"refusal": str(error)}
    print(f"\n{MARK}answer={json.dumps(result)}")
