"""The URLs at which a server can be reached."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs have addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|u?tun|tap|wg|zt|tailscale|ppp)"
    r"|virtual|vpn|wsl|wireguard|wintun",
    re.IGNORECASE,
)
# Reserved for documentation. Nothing is sent to it.
_ANYWHERE = ("192.0.2.1", 9)


def own_url(bound: str, port: int) -> str:
    return _url("127.0.0.1" if ip_address(bound).is_unspecified else bound, port)


def phone_urls(bound: str, port: int) -> list[str]:
    """For other devices on the network, likeliest first. None if only loopback is bound."""
    address = ip_address(bound)
    if not address.is_unspecified:
        return [] if address.is_loopback else [_url(bound, port)]
    routed = _on_default_route()
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ip.ip != routed, ip.ip[:8] != "192.168.", ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _reachable(IPv4Address(ip.ip))
    ]
    return [_url(host, port) for *_, host in sorted(found)]


def is_local(host: str) -> bool:
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def _on_default_route() -> str | None:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ANYWHERE)
        return str(probe.getsockname()[0])
    return None


def _reachable(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
