"""This machine's own addresses, found by listing its interfaces. Nothing is sent anywhere."""

from ipaddress import ip_address, ip_network

import ifaddr

_HOME_NETWORKS = [
    ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
# Containers, virtual machines and VPNs have private addresses that no phone in the room can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "utun", "tun", "wg", "lxc")


def own_addresses() -> list[tuple[str, str]]:
    """Each IPv4 address with its interface's name."""
    return [
        (address.ip, adapter.name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]


def lan_address() -> str | None:
    """The private address that phones on the same Wi-Fi are likeliest to reach."""
    real = [address for address, name in own_addresses() if not name.startswith(_VIRTUAL)]
    private = (
        address for network in _HOME_NETWORKS for address in real if ip_address(address) in network
    )
    return next(private, None)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
