"""A real adb server on a port of its own, and loopback servers that stand in for one or for a phone."""

import contextlib
import os
import socket
import socketserver
import subprocess
import threading

from tests.screen import wait_until

# An adb server would otherwise take the developer's own phones and emulators.
NO_DISCOVERY = {"ADB_MDNS": "0", "ADB_USB": "0", "ADB_EMU": "0"}


class Listener(socketserver.ThreadingTCPServer):
    """Hands each connection on a loopback port, by default a free one, to `serve`."""

    daemon_threads = allow_reuse_address = True

    def __init__(self, serve, port=0):
        super().__init__(("127.0.0.1", port), None)
        self.port, self._serve = self.server_address[1], serve
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, request, _):
        with contextlib.suppress(OSError):
            self._serve(request)

    def close(self):
        self.shutdown()
        self.server_close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


class Adb:
    """Debian's adb server on a port of its own."""

    def __init__(self, home):
        self.port = free_port()
        self._env = os.environ | NO_DISCOVERY | {"ANDROID_ADB_SERVER_PORT": str(self.port), "HOME": str(home)}
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            ["adb", "nodaemon", "server"], env=self._env, stderr=subprocess.DEVNULL
        )
        wait_until(self._listens)

    def run(self, *arguments):
        subprocess.run(["adb", *arguments], env=self._env, capture_output=True, timeout=30)

    def close(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
