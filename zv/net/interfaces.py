"""This machine's addresses, read from its interfaces. Nothing is sent."""

import ipaddress
import re
import socket
import struct
import sys

import ifaddr

from zv.net.address import Address

_VIRTUAL = re.compile(
    r"^(br-|cni|lxc|lxd|podman|ppp|tap|tun|utun|veth|virbr|wg|zt|bridge|awdl|llw)"
    r"|docker|hamachi|hyper-v|tailscale|vbox|virtual|vmnet|vmware|vpn|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
_GET_FLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911  # SIOCGIFFLAGS; the second on macOS and BSD
_UP_AND_RUNNING = 0x41
_HOME_NETWORKS = [ipaddress.IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """The IPv4 addresses at which others may reach this machine: the likely one first, VPNs and Docker last."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ipaddress.IPv4Address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and _is_up(adapter.nice_name, str(address)):
                virtual = bool(_VIRTUAL.search(adapter.nice_name)) or ip.network_prefix == 32
                usual = next((rank for rank, network in enumerate(_HOME_NETWORKS) if address in network), 3)
                found.append((virtual, address.is_link_local, usual, address))
    return list(dict.fromkeys(str(address) for *_, address in sorted(found)))


def join_addresses(bind: str | None, port: int) -> list[Address]:
    """The addresses that others can type to reach a host that listens here. There is at least one."""
    if bind == "::":
        return [Address("::1", port)]
    hosts = lan_addresses() if bind is None or bind == "0.0.0.0" else [bind]
    return [Address(host, port) for host in hosts or ["127.0.0.1"]]


def _is_up(interface: str, address: str) -> bool:
    """An interface that is off or unplugged can keep its address. Windows then lets nobody bind to it."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            if sys.platform == "win32":
                probe.bind((address, 0))
                return True
            import fcntl

            reply = fcntl.ioctl(probe, _GET_FLAGS, struct.pack("16s24x", interface.encode()))
            flags: int = struct.unpack_from("H", reply, 16)[0]
            return flags & _UP_AND_RUNNING == _UP_AND_RUNNING
    except OSError:
        return sys.platform != "win32"
