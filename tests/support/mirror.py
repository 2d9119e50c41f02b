"""A package index and a conda channel on loopback. It also acts as a proxy for itself, and logs what it serves."""

import base64
import hashlib
import json
import threading
import zipfile
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from packaging.utils import canonicalize_name


class Mirror:
    listing_type = "text/html"

    def __init__(self, login=None, states_hashes=True, tls=None):
        self.login, self.states_hashes = login, states_hashes
        self.pages, self.served, self.proxied = {}, Counter(), 0
        self.repodata = {}
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://{f'{login}@' if login else ''}127.0.0.1:{self.server.server_port}"
        for subdir in ("noarch", "linux-64", "osx-64", "osx-arm64"):
            self._write_repodata(subdir)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def add_wheel(self, path):
        content = self.pages[f"/files/{path.name}"] = path.read_bytes()
        with zipfile.ZipFile(path) as wheel:
            (metadata,) = (
                name for name in wheel.namelist() if name.endswith(".dist-info/METADATA") and name.count("/") == 1
            )
            self.pages[f"/files/{path.name}.metadata"] = wheel.read(metadata)
        fragment = f"#sha256={hashlib.sha256(content).hexdigest()}" if self.states_hashes else ""
        page = f"/simple/{canonicalize_name(path.name.partition('-')[0])}/"
        link = f'<a href="/files/{path.name}{fragment}" data-core-metadata="true">{path.name}</a>\n'
        self.pages[page] = self.pages.get(page, b"") + link.encode()

    def add_source(self, path):
        content = self.pages[f"/files/{path.name}"] = path.read_bytes()
        page = f"/simple/{canonicalize_name(path.name.rpartition('-')[0])}/"
        link = f'<a href="/files/{path.name}#sha256={hashlib.sha256(content).hexdigest()}">{path.name}</a>\n'
        self.pages[page] = self.pages.get(page, b"") + link.encode()

    def add_conda(self, path, entry, depends=None):
        """Without `depends`, the file is served and left out of the channel's list."""
        self.pages[f"/conda/{entry['subdir']}/{path.name}"] = path.read_bytes()
        if depends is not None:
            record = {**entry, "build": "0", "build_number": 0, "depends": depends}
            self.repodata.setdefault(entry["subdir"], {})[path.name] = record
            self._write_repodata(entry["subdir"])

    def downloads(self):
        return {path: count for path, count in self.served.items() if path.endswith((".whl", ".conda", ".tar.bz2"))}

    def _write_repodata(self, subdir):
        records = self.repodata.get(subdir, {})
        listing = {
            key: {name: record for name, record in records.items() if name.endswith(ending)}
            for key, ending in (("packages", ".tar.bz2"), ("packages.conda", ".conda"))
        }
        self.pages[f"/conda/{subdir}/repodata.json"] = json.dumps({"info": {"subdir": subdir}, **listing}).encode()

    def _handler(self):
        mirror = self

        class Handler(BaseHTTPRequestHandler):
            def do_HEAD(self):
                mirror.proxied += self.path.startswith("http://")
                path = unquote(urlsplit(self.path).path)
                expected = mirror.login and f"Basic {base64.b64encode(unquote(mirror.login).encode()).decode()}"
                is_allowed = not expected or self.headers["Authorization"] == expected
                content = mirror.pages.get(path) if is_allowed else None
                status = 200 if content is not None else 404 if is_allowed else 401
                status, content = (content, None) if isinstance(content, int) else (status, content)
                self.send_response(status)
                self.send_header(
                    "Content-Type", mirror.listing_type if path.endswith("/") else "application/octet-stream"
                )
                self.send_header("Content-Length", str(len(content or b"")))
                self.end_headers()
                return path, content

            def do_GET(self):
                path, content = self.do_HEAD()
                if content is not None:
                    mirror.served[path] += 1
                    self.wfile.write(content)

            def log_message(self, *_):
                pass

        return Handler
