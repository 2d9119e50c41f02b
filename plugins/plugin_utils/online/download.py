"""Bring files into the cache, once each and checked."""

from __future__ import annotations

import hashlib
import os
import shutil
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.utils import get_auth_from_url
from urllib3.util import Retry

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ...module_utils.files import BLOCK_BYTES
from ...module_utils.records.files import CachedFile, CondaPackage, HashedFile, Package
from ..progress import Progress, Say
from ..supply.cache import file_sha256, is_web_page
from ..supply.sources import Sources

if TYPE_CHECKING:
    from pypi_simple import DistributionPackage

TIMEOUT_SECONDS = (30, 180)  # to connect, and between bytes
RETRIES = Retry(total=3, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False)


class Downloader:
    def __init__(self, sources: Sources, say: Say) -> None:
        self.sources, self.cache, self.say = sources, sources.cache, say
        self.session = requests.Session()
        # requests would not read the variable that uv and rattler do.
        self.session.verify = os.environ.get("SSL_CERT_FILE") or True
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=RETRIES))

    def fetch(self, file: HashedFile, source: str | None = None) -> CachedFile:
        """If its SHA-256 is empty, that is learnt from the download. Without a source, it must be a package."""
        with self.cache.locked(file.file) as draft:
            if file.sha256 and self.cache.holds(file):
                return CachedFile(file.file, file.sha256)
            try:
                source = source or self._address_of(file)
                found = self._download(source, draft, file.file) if "://" in source else self._copy(source, draft)
            except requests.RequestException as error:
                raise MaclabError(
                    f"{file.file} could not be downloaded: {error}",
                    "Check the network, or set maclab_index_url, maclab_conda_channel or maclab_proxy_url.",
                ) from error
            if found != (file.sha256 or found):
                raise _wrong_hash(file, source, found, draft)
            self.cache.add(draft, CachedFile(file.file, found))
            return CachedFile(file.file, found)

    def _address_of(self, file: HashedFile) -> str:
        if isinstance(file, CondaPackage):
            base = self.sources.conda_channel
            if "://" not in base:
                from rattler import Channel  # slow to import

                base = Channel(base).base_url
            return f"{base.rstrip('/')}/{file.subdir}/{file.file}"
        listed = self.listed(file.name) if isinstance(file, Package) else []
        address = next((package.url for package in listed if package.filename == file.file), None)
        if not address:
            raise MaclabError(f"The index does not list {file.file}.", "Check maclab_index_url.")
        return address

    def listed(self, project: str) -> list[DistributionPackage]:
        # Slow to import, and a bare node waits for its first Python, which needs no index.
        from pypi_simple import PYPI_SIMPLE_ENDPOINT, NoSuchProjectError, PyPISimple, UnsupportedContentTypeError

        index = PyPISimple(self.sources.index_url or PYPI_SIMPLE_ENDPOINT, session=self.session)
        try:
            packages = index.get_project_page(project, timeout=TIMEOUT_SECONDS).packages
        except NoSuchProjectError:
            return []
        except UnsupportedContentTypeError as error:
            raise requests.RequestException(str(error)) from error
        # As pip does: a web server's own listing of a folder cuts long names short in a link's text.
        return [replace(one, filename=unquote(urlsplit(one.url).path.rpartition("/")[2])) for one in packages]

    def _download(self, address: str, draft: Path, name: str) -> str:
        digest = hashlib.sha256()
        # A server may label a .gz as gzip-encoded, so the bytes are asked for and kept as they are.
        options: Json = {"headers": {"Accept-Encoding": "identity"}, "stream": True, "timeout": TIMEOUT_SECONDS}
        with (
            self.session.get(address, auth=self._login_for(address), **options) as response,
            draft.open("wb") as target,
        ):
            response.raise_for_status()
            progress = Progress(self.say, f"Downloading {name}", int(response.headers.get("Content-Length", 0)))
            for block in response.iter_content(BLOCK_BYTES // 16):
                target.write(block)
                digest.update(block)
                progress.advance(len(block))
        return digest.hexdigest()

    def _copy(self, source: str, draft: Path) -> str:
        shutil.copyfile(self.sources.find(source), draft)
        return file_sha256(draft)

    def _login_for(self, address: str) -> tuple[str, str] | None:
        """The index's password goes to the index's own server, and to no other."""
        index, target = urlsplit(self.sources.index_url or ""), urlsplit(address)
        same_server = (index.scheme, index.hostname, index.port) == (target.scheme, target.hostname, target.port)
        return get_auth_from_url(index.geturl()) if same_server and index.username and not target.username else None


def _wrong_hash(file: HashedFile, source: str, found: str, draft: Path) -> MaclabError:
    return MaclabError(
        f"{file.file} was refused: its SHA-256 is {found}, and {file.sha256} was expected.",
        f"It came from {source}"
        + (", which sent a web page, perhaps a login or an error." if is_web_page(draft) else "."),
        "Mend the source. If the file was meant to change, run the lock playbook.",
    )
