"""Serve the site from memory, to this computer or to a classroom."""

import contextlib
import errno
import gzip
import hashlib
import os
import socketserver
import sys
import threading
import webbrowser
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from socket import AF_INET, AF_INET6
from typing import Any
from urllib.parse import unquote

from logitlab.site.addresses import announcement, own_address
from logitlab.site.build import site_files
from logitlab.site.errors import SiteError
from logitlab.site.files import Files

# Drafts belong to an address, so the port should be the same from one day to the next.
USUAL_PORTS = range(8314, 8324)

# Not from `mimetypes`: that reads the Windows registry, where .js is often text/plain.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


def serve(host: str, port: int | None, open_browser: bool) -> None:
    """Build the site and serve it until Ctrl+C. With no port, the first free usual one is used."""
    with listen(host, port) as server, contextlib.suppress(KeyboardInterrupt):
        print("Building the site. The first time takes about a minute.", flush=True)
        try:
            server.publish(site_files())
        except OSError as error:
            raise SiteError.from_system(error) from error
        print(announcement(host, server.port), flush=True)
        if open_browser:
            # On a thread of its own, because some browsers return only when they are closed.
            address = own_address(host, server.port)
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def listen(host: str, port: int | None) -> "SiteServer":
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return SiteServer(host, candidate)
        except (OverflowError, PermissionError) as error:
            raise SiteError(
                f"Port {candidate} cannot be used. Choose one from 1024 to 65535 with --port."
            ) from error
        except (OSError, TypeError) as error:  # TypeError: not even the form of a host's name
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise SiteError(
                    f"'{host}' is not an address of this computer. Leave out --host to work here "
                    "alone, or give --host 0.0.0.0 to let the room in."
                ) from error
    raise SiteError(
        f"Port {port or USUAL_PORTS[0]} is taken by another program, perhaps another Logit Lab. "
        "Stop that program, or choose another port with --port."
    )


@dataclass(frozen=True)
class Resource:
    """One file, ready to send."""

    plain: bytes
    gzipped: bytes | None
    headers: dict[str, str]

    @classmethod
    def of(cls, name: str, content: bytes) -> "Resource":
        gzipped = gzip.compress(content, compresslevel=6, mtime=0)
        versioned = "/" in name
        headers = {
            "Content-Type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
            "Cache-Control": "public, max-age=31536000, immutable" if versioned else "no-cache",
            "ETag": f'W/"{hashlib.sha256(content).hexdigest()[:16]}"',
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        return cls(content, gzipped if len(gzipped) < 0.95 * len(content) else None, headers)


class SiteServer(socketserver.ThreadingTCPServer):
    """Requests are looked up in a table and never reach the disk, so nothing else can be served."""

    daemon_threads = True
    request_queue_size = 512  # a whole class presses Enter at the same moment
    allow_reuse_address = os.name != "nt"  # on Windows this would share a port that is in use

    def __init__(self, host: str, port: int) -> None:
        self.address_family = AF_INET6 if ":" in host else AF_INET
        self.resources: dict[str, Resource] = {}
        super().__init__((host, port), SiteHandler)
        self.port: int = self.socket.getsockname()[1]

    def publish(self, site: Files) -> None:
        resources = {f"/{name}": Resource.of(name, content) for name, content in site.items()}
        self.resources = resources | {"/": resources["/index.html"]}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab was closed while loading
            super().handle_error(request, client_address)


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or each small file waits 40 ms behind its headers
    timeout = 600  # frees the thread of a laptop that was shut mid-download

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def _send_headers(self) -> bytes:
        """Answer the request, and return the body that should follow."""
        resource = self.server.resources.get(unquote(self.path.partition("?")[0]))
        if resource is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        headers = dict(resource.headers)
        if self.headers["If-None-Match"] == headers["ETag"]:
            status, body = HTTPStatus.NOT_MODIFIED, b""
        else:
            status, body = HTTPStatus.OK, resource.plain
            if resource.gzipped and "gzip" in self.headers.get("Accept-Encoding", ""):
                body, headers["Content-Encoding"] = resource.gzipped, "gzip"
            headers["Content-Length"] = str(len(body))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        return body

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002
        """Keep the room's address on the screen, not a log of who asked for what."""
