"""Runs a bot whose link to $GHOST_SERVER is cut again and again. Usage: SEED COMMAND..."""

import os
import random
import select
import socket
import subprocess
import sys
import threading

host, port = os.environ["GHOST_SERVER"].split(":")
listener = socket.create_server(("127.0.0.1", 0))
lengths = random.Random(sys.argv[1])


def relay():
    while True:
        with listener.accept()[0] as bot, socket.create_connection((host, port)) as server:
            left = lengths.randrange(700, 1500)
            while left > 0:
                source = select.select([bot, server], [], [])[0][0]
                try:
                    data = source.recv(left)
                    (server if source is bot else bot).sendall(data)
                except OSError:
                    break
                left = left - len(data) if data else 0


threading.Thread(target=relay, daemon=True).start()
os.environ["GHOST_SERVER"] = f"127.0.0.1:{listener.getsockname()[1]}"
sys.exit(subprocess.call(sys.argv[2:]))
