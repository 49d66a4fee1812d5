"""Two network namespaces with a virtual cable between them. Nothing leaves the machine."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

needs_namespaces = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("ip"), reason="needs Linux, root and iproute2"
)


class Machine:
    def __init__(self, address):
        self.name, self.address = f"zv-{secrets.token_hex(4)}", address
        self.prefix = ("ip", "netns", "exec", self.name)
        """Put before a command, this runs it on the machine."""

    def ip(self, *arguments):
        subprocess.run(["ip", "-n", self.name, *arguments], check=True)

    def lose_packets(self, lost):
        """All that the machine sends, while its cable stays in."""
        queue = ["add", "dev", "eth0", "root", "pfifo", "limit", "0"] if lost else ["del", "dev", "eth0", "root"]
        subprocess.run([*self.prefix, "tc", "qdisc", *queue], check=True)

    def plug(self, plugged_in):
        self.ip("link", "set", "eth0", "up" if plugged_in else "down")


@contextmanager
def two_machines():
    one, other = machines = Machine("192.168.77.1"), Machine("192.168.77.2")
    with ExitStack() as cleanup:
        for machine in machines:
            subprocess.run(["ip", "netns", "add", machine.name], check=True)
            cleanup.callback(subprocess.run, ["ip", "netns", "delete", machine.name], check=True)
        one.ip("link", "add", "eth0", "type", "veth", "peer", "name", "eth0", "netns", other.name)
        for machine in machines:
            machine.ip("address", "add", f"{machine.address}/24", "dev", "eth0")
            machine.ip("link", "set", "lo", "up")
            machine.plug(True)
        yield machines
