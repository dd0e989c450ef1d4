"""A fake agent, for what no real program gives quickly: it sends each named file as a segment.

At "-" it waits for a line. It prints "all sent" once cameo has taken them all, and ends with
its standard input.
"""

import os
import socket
import sys
from pathlib import Path

EMPTY = b"\x89CAMEO\r\n\x01\0\0\0"


def write_segment(channel, data):
    _, (output,), _, _ = socket.recv_fds(channel, 100, 1)
    os.write(output, data)
    os.close(output)
    channel.send(b"N")


Path(os.environ["CAMEO_STATUS_FILE"]).write_text(f"{os.getpid()} started 0\n")
with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as channel:
    channel.connect(os.environ["CAMEO_CHANNEL"])
    channel.send(b"S")
    for name in sys.argv[1:]:
        write_segment(channel, EMPTY if name == "-" else Path(name).read_bytes())
        if name == "-":
            input()
    write_segment(channel, EMPTY)
    channel.recv(100)
    print("all sent", flush=True)
    sys.stdin.read()
