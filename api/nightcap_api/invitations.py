"""What a lobby needs to get phones in: an address that they can reach, and a QR code."""

from ipaddress import ip_address

import segno

from nightcap_api import messages as m
from nightcap_api.addresses import phone_urls
from nightcap_api.http.auth import Call


def reach(call: Call) -> m.Reach:
    """Anyone on another machine has a working address already, and is told no others."""
    bound = call.bar.bound
    return m.Reach(phone_urls(*bound) if bound and _is_loopback(call.address) else [])


def qr_code(body: m.AskForQr) -> m.Qr:
    matrix = segno.make_qr(body.text, error="m").matrix
    return m.Qr(["".join(map(str, row)) for row in matrix])


def _is_loopback(address: str) -> bool:
    try:
        return address == "::/64" or ip_address(address).is_loopback
    except ValueError:
        return False
