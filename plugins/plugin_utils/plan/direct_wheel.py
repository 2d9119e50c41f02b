"""A wheel that the operator names by URL or path."""

from __future__ import annotations

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from packaging.utils import InvalidWheelFilename, parse_wheel_filename

from ...module_utils.errors import MaclabError
from ..secrets import check_address

NAME_PREFIX = re.compile(r"^[\w.-]+\s*@\s*(?=\w+://)")


def names_a_wheel(text: str) -> bool:
    return bool(re.search(r"\.whl($|[?#])", text))


@dataclass(frozen=True)
class DirectWheel:
    source: str  # may hold a password, so it goes into no lock and no result
    file: str
    name: str
    version: str
    sha256: str | None

    @classmethod
    def parse(cls, text: str) -> DirectWheel:
        source, has_hash, sha256 = NAME_PREFIX.sub("", text.strip()).partition("#sha256=")
        check_address(source)
        if source.startswith("file://"):
            source = unquote(urlsplit(source).path)
        file = (unquote(urlsplit(source).path) if "://" in source else source).rpartition("/")[2]
        try:
            name, version, _, _ = parse_wheel_filename(file)
        except (InvalidWheelFilename, ValueError) as error:
            raise MaclabError(f"{source} is not named as a wheel is: NAME-VERSION-PYTHON-ABI-PLATFORM.whl.") from error
        if has_hash and not re.fullmatch(r"[0-9a-fA-F]{64}", sha256):
            raise MaclabError(f"The #sha256= after {file} must be followed by 64 hexadecimal digits.")
        return cls(source, file, name, str(version), sha256.lower() or None)

    @property
    def python(self) -> str | None:
        """The one Python version that it was built for, if there is one."""
        tags = {tag.interpreter for tag in parse_wheel_filename(self.file)[3] if tag.abi != "abi3"}
        found = re.fullmatch(r"cp(\d)(\d+)", " ".join(tags))
        return f"{found[1]}.{found[2]}" if found else None
