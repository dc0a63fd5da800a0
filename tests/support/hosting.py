"""A plain static host on loopback: no compression, no special headers."""

import socketserver
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler

SUB_PATH = "/school/lab/"


class PlainHost(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # tests close pages mid-download
            super().handle_error(request, client_address)


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def serve_folder(folder, sub_path=SUB_PATH, intercept=None):
    """Yield the folder's address, which ends in "/".

    `intercept(handler)` sees each request first, and returns True if it has answered it.
    """

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            # Tests deploy twice within one second, and a 304 would hide the second for good.
            del self.headers["If-Modified-Since"]
            if intercept and intercept(self):
                return
            if self.path.startswith(sub_path):
                super().do_GET()
            else:
                self.send_error(404)

        def copyfile(self, source, _):
            self.connection.sendfile(source)

        def translate_path(self, path):
            return super().translate_path("/" + path.removeprefix(sub_path))

        def guess_type(self, path):
            # Windows may have anything registered for scripts.
            return "text/javascript" if path.endswith((".js", ".mjs")) else super().guess_type(path)

        def log_message(self, *arguments):
            pass

    with running(PlainHost(("127.0.0.1", 0), Handler)) as server:
        yield f"http://127.0.0.1:{server.server_address[1]}{sub_path}"
