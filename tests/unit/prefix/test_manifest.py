import hashlib
import os
import tempfile
from pathlib import Path

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.receipt import Receipt, load_receipt
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.layout import Generation
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.manifest import (
    LARGE_BYTES,
    differences,
    take_manifest,
)
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.marks import is_receipt
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.survey import Inputs


def test_each_kind_of_file_is_described(tmp_path):
    contents = {"small": b"a", "deep/er/large": bytes(LARGE_BYTES), "larger": bytes(LARGE_BYTES + 1), "lone.pyc": b""}
    contents["old.py"] = b""
    for name, content in {**contents, "old.pyc": b"", "deep/__pycache__/a.pyc": b""}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).parent.chmod(0o755)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "deep").chmod(0o755)
    (tmp_path / "link").symlink_to("deep")
    os.mkfifo(tmp_path / "pipe")
    assert {name: entry[0] for name, entry in take_manifest(tmp_path).items()} == {
        **{name: hashlib.sha256(content).hexdigest() for name, content in contents.items()},
        "link": "-> deep",
        "pipe": "unreadable",
    }
    assert list(take_manifest(tmp_path, only={"deep/er/large", "absent"})) == ["deep/er/large"]


def test_a_receipt_is_read_back_and_known_by_its_start(tmp_path):
    receipt, generation = Receipt(Inputs("cpu", "1"), [None], files={'é "\n': ["0", 1, 2, 3]}), Generation(tmp_path)
    receipt.save(generation)
    assert (load_receipt(generation), is_receipt(generation.receipt)) == (receipt, True)


@pytest.mark.parametrize("mode", [0o000, 0o444])
def test_the_files_of_a_closed_folder_count_as_removed(mode):
    with tempfile.TemporaryDirectory(dir="/tmp") as top:
        (folder := Path(top, "closed")).mkdir()
        (folder / "file").touch()
        for one in (folder, folder.parent):
            one.chmod(0o755)
        recorded, account = take_manifest(Path(top)), os.geteuid()
        folder.chmod(mode)
        os.seteuid(account or 65534)  # nothing is closed to root
        try:
            found = take_manifest(Path(top), recorded, may_hash=False)
            with pytest.raises(PermissionError):
                take_manifest(folder)
        finally:
            os.seteuid(account)
            folder.chmod(0o755)
    assert differences(recorded, found) == ["closed was added", "closed/file was removed"]


def test_a_file_of_the_finders_may_vanish_meanwhile(tmp_path, monkeypatch):
    listdir = os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: [*listdir(folder), ".DS_Store"])
    (tmp_path / "file").touch()
    assert list(take_manifest(tmp_path)) == ["file"]
