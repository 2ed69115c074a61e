from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

from millrace_nightly.webhook import report_failure


class ForbiddenHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(403)


def test_an_http_error_is_logged_without_the_address(caplog):
    context = {"ti": SimpleNamespace(task_id="gate", run_id="a run", log_url="")}
    with HTTPServer(("127.0.0.1", 0), ForbiddenHandler) as server:
        Thread(target=server.handle_request, daemon=True).start()
        report_failure(f"http://127.0.0.1:{server.server_port}/the-token", context)
    assert "The webhook failed: Forbidden" in caplog.text
    assert "the-token" not in caplog.text
