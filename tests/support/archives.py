"""Small real archives."""

import io
import tarfile


def archive_bytes(members, compression=""):
    """A member is its bytes, or a (type, link target) pair."""
    output = io.BytesIO()
    with tarfile.open(fileobj=output, mode=f"w:{compression}") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                member.size, member.mode = len(content), 0o755 if content.startswith((b"#!", b"\x7fELF")) else 0o644
                archive.addfile(member, io.BytesIO(content))
            else:
                member.type, member.linkname = content
                archive.addfile(member)
    return output.getvalue()


def make_archive(path, members):
    path.write_bytes(archive_bytes(members, {".bz2": "bz2", ".tar": ""}.get(path.suffix, "gz")))
    return path
