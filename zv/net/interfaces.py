"""This machine's addresses, read from its interfaces. Nothing is sent."""

import ipaddress
import re

import ifaddr

from zv.net.address import Address

_VIRTUAL = re.compile(
    r"^(br-|cni|lxc|lxd|podman|ppp|tap|tun|utun|veth|virbr|wg|zt|bridge|awdl|llw)"
    r"|docker|hamachi|hyper-v|tailscale|vbox|virtual|vmnet|vmware|vpn|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
_HOME_NETWORKS = [ipaddress.IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """The IPv4 addresses at which others may reach this machine: the likely one first, VPNs and Docker last."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ipaddress.IPv4Address(ip.ip)).is_loopback:
                virtual = bool(_VIRTUAL.search(adapter.nice_name)) or ip.network_prefix == 32
                usual = next((rank for rank, network in enumerate(_HOME_NETWORKS) if address in network), 3)
                found.append((virtual, address.is_link_local, usual, address))
    return list(dict.fromkeys(str(address) for *_, address in sorted(found)))


def join_addresses(bind: str | None, port: int) -> list[Address]:
    """What the others can type to reach a host that listens here. Never empty."""
    if bind == "::":
        return [Address("::1", port)]
    hosts = lan_addresses() if bind is None or bind == "0.0.0.0" else [bind]
    return [Address(host, port) for host in hosts or ["127.0.0.1"]]
