"""The addresses by which browsers reach this computer."""

import socket
from ipaddress import ip_address

import psutil

EVERYWHERE = "0.0.0.0", "::"

_VIRTUAL = "docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "wg"


def on_the_network() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the room's network first."""
    is_up = {name for name, own in psutil.net_if_stats().items() if own.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ip_address(own.address))
        for name, addresses in psutil.net_if_addrs().items()
        for own in addresses
        if own.family == socket.AF_INET and name in is_up
    ]
    found.sort(key=lambda own: (own[0], own[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]


def hosts_for(address: str, classroom: bool) -> list[str]:
    """The names that a page may have been loaded from. The first is the one to give out."""
    local = ["localhost", "127.0.0.1"]
    if address in EVERYWHERE:
        return [*on_the_network(), *local] if classroom else local
    return local if address in (*local, "::1") else [address]
