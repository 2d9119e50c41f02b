"""Small real archives."""

import io
import tarfile


def make_archive(path, members):
    """A member is its bytes, or a (type, link target) pair."""
    with tarfile.open(path, "w:" + {".bz2": "bz2", ".tar": ""}.get(path.suffix, "gz")) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
            else:
                member.type, member.linkname = content
                archive.addfile(member)
    return path
