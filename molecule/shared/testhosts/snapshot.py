"""A host's files, to compare with what they were."""

import json


def snapshot(root):
    found = {}
    for path in root.rglob("*"):
        status = path.lstat()
        is_folder = path.is_dir() and not path.is_symlink()
        found[str(path.relative_to(root))] = [status.st_mode, status.st_uid, None if is_folder else status.st_ctime_ns]
    return found


def remember_bare(root):
    root.with_suffix(".bare").write_text(json.dumps(snapshot(root)))


def changed_since_bare(root):
    bare, now = json.loads(root.with_suffix(".bare").read_text()), snapshot(root)
    return sorted(path for path in bare.keys() | now.keys() if bare.get(path) != now.get(path))
