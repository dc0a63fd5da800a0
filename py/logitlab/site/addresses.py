"""What to tell the person who starts the server."""

from ipaddress import IPv4Address

import ifaddr

EVERY_NETWORK = ("0.0.0.0", "::", "")


def own_address(host: str, port: int) -> str:
    return _url("localhost" if host in EVERY_NETWORK else host, port)


def announcement(host: str, port: int) -> str:
    lines = [f"Logit Lab is at {own_address(host, port)}"]
    if host in EVERY_NETWORK:
        if networks := room_networks():
            lines.append("Address for the room (open it here too, so that shared links use it):")
            lines += [f"  {_url(address, port)}  ({name})" for address, name in networks]
        else:
            lines.append("This computer is on no network, so nobody else can reach it yet.")
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def room_networks() -> list[tuple[str, str]]:
    """This computer's address on each of its networks, read from the system: nothing is sent."""
    return [
        (entry.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str) and _reaches_others(IPv4Address(entry.ip))
    ]


def _reaches_others(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
