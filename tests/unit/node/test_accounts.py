import os
import pwd
import struct

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.node.accounts import as_account

MACS_NOBODY = 2**32 - 2


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another account")
def test_root_can_become_a_macs_nobody(monkeypatch):
    monkeypatch.setattr(os, "initgroups", lambda name, gid: struct.pack("i", gid))  # a Mac's takes a C int
    account = pwd.struct_passwd(("nobody", "*", MACS_NOBODY, MACS_NOBODY, "", "/var/empty", "/usr/bin/false"))
    assert as_account(account, lambda: {"uid": os.getuid(), "gid": os.getgid()}) == dict.fromkeys(
        ("uid", "gid"), MACS_NOBODY
    )
