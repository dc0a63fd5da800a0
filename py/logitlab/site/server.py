"""Serve the site, to this computer or to a classroom."""

import contextlib
import errno
import os
import socketserver
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path
from socket import AF_INET, AF_INET6
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer
from wsgiref.types import StartResponse, WSGIEnvironment

from whitenoise import WhiteNoise
from whitenoise.compress import Compressor

from logitlab.site.addresses import announcement, own_address
from logitlab.site.build import site_files
from logitlab.site.deploy import VERSION_FOLDER
from logitlab.site.errors import SiteError
from logitlab.site.files import Files, write_folder
from logitlab.site.meaning.serving import MeaningOnDemand

# Drafts belong to an address, so the port should be the same from one day to the next.
USUAL_PORTS = range(8314, 8324)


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


class SiteServer(socketserver.ThreadingMixIn, WSGIServer):
    """Serves a private copy of the site's files, and nothing else."""

    daemon_threads = True
    request_queue_size = 512  # a whole class presses Enter at the same moment
    allow_reuse_address = os.name != "nt"  # on Windows this would share a port that is in use

    def __init__(self, host: str, port: int) -> None:
        self.address_family = AF_INET6 if ":" in host else AF_INET
        self._copy = tempfile.TemporaryDirectory(prefix="logitlab-", ignore_cleanup_errors=True)
        super().__init__((host, port), _Handler)
        self.port = self.server_port

    def server_bind(self) -> None:
        """Without the inherited look-up of our own name, which stalls on a network with no DNS."""
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()[:2]
        self.setup_environ()

    def publish(self, site: Files) -> None:
        folder = Path(self._copy.name, "site")
        write_folder(folder, site)
        compressor = Compressor(use_brotli=False, quiet=True)
        for name in site:
            compressor.compress(str(folder / name))
        self.set_app(
            WhiteNoise(
                MeaningOnDemand(_not_found, Path(self._copy.name, "on-demand")),
                root=folder,
                index_file=True,
                max_age=0,
                immutable_file_test=f"^/{VERSION_FOLDER.pattern}/",
                allow_all_origins=False,
            )
        )

    def server_close(self) -> None:
        super().server_close()
        self._copy.cleanup()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):  # a tab was closed
            super().handle_error(request, client_address)


class _Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True  # or each small file waits 40 ms behind its headers
    timeout = 600  # frees the thread of a laptop that was shut mid-download

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002
        """Keep the room's address on the screen, not a log of who asked for what."""


def _not_found(_: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
    start_response("404 Not Found", [("Content-Type", "text/plain")])
    return [b"Not found"]
