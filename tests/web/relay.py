"""A network between a browser and the server, on loopback, that can stop carrying anything."""

import select
import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Relay(ThreadingTCPServer):
    """A connection that meets `is_silent` stays open, and never carries anything again."""

    daemon_threads = True

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Carrier)
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.is_silent = False
        self.swallowed_handshakes = 0
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Carrier(BaseRequestHandler):
    def handle(self):
        relay, is_dead = self.server, False
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.upstream)) as server:
            peers = {self.request: server, server: self.request}
            while peers:
                source = select.select(peers, [], [])[0][0]
                data, is_dead = source.recv(65536), is_dead or relay.is_silent
                if is_dead:
                    relay.swallowed_handshakes += b"/socket" in data
                    if not data:
                        del peers[source]
                elif data:
                    peers[source].sendall(data)
                else:
                    return
