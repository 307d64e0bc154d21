"""The URLs at which a server can be reached."""

from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers' bridges and tunnels have addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "vEthernet")


def own_url(bound: str, port: int) -> str:
    return _url("127.0.0.1" if ip_address(bound).is_unspecified else bound, port)


def phone_urls(bound: str, port: int) -> list[str]:
    """For other devices on the network, likeliest first. None if only loopback is bound."""
    address = ip_address(bound)
    if not address.is_unspecified:
        return [] if address.is_loopback else [_url(bound, port)]
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _reachable(IPv4Address(ip.ip))
    ]
    return [_url(host, port) for *_, host in sorted(found)]


def _reachable(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
