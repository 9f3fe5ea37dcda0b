"""A relay in front of the rig's WebDAV server, which can refuse uploads as a full server does."""

from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit


class Relay(ThreadingHTTPServer):
    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behind = urlsplit(server_url).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.is_full = False
        Thread(target=self.serve_forever).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def pass_on(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.command == "PUT" and self.server.is_full:
            self.send_error(HTTPStatus.INSUFFICIENT_STORAGE)
            return
        with closing(HTTPConnection(self.server.behind)) as connection:
            connection.request(self.command, self.path, body, dict(self.headers))
            answer = connection.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name != "Transfer-Encoding":  # `read` has undone it.
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.read())

    do_DELETE = do_GET = do_MKCOL = do_PROPFIND = do_PUT = pass_on  # noqa: N815 - the base's names
