"""How far the server can be reached, and what that demands of it."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from sportsrisk.club.accounts.users import accounts_exist
from sportsrisk.errors import InputError

# How `sportsrisk serve` tells `app.py` what Streamlit has no setting for.
PROXY_VARIABLE = "SPORTSRISK_PROXY"
OPEN_VARIABLE = "SPORTSRISK_OPEN_BROWSER"


@dataclass(frozen=True)
class NetworkSettings:
    """The listening address, whether the server has a certificate, and a declared proxy's public URL."""

    address: str = "127.0.0.1"
    tls: bool = False
    proxy: str = ""

    @property
    def is_local(self) -> bool:
        """Whether only this computer can reach the server."""
        return is_loopback(self.address) and not self.proxy

    @property
    def is_encrypted(self) -> bool:
        return self.tls or bool(self.proxy)

    def check(self) -> None:
        """Refuse to show health data to a network without sign-in and encryption."""
        if self.proxy and not (self.proxy.startswith("https://") and host_name(self.proxy)):
            raise InputError(
                "bad_proxy", "--proxy takes the address that users type, such as https://risk.club.example."
            )
        if not accounts_exist() and not self.is_local:
            raise InputError(
                "account_needed",
                "Other computers could reach this server, so it needs an account first. Run `sportsrisk user "
                "add NAME --role doctor`.",
            )
        if not self.is_local and not self.is_encrypted:
            raise InputError(
                "tls_needed",
                "Other computers could reach this server, so it needs TLS. Give `sportsrisk serve` either "
                "--tls-cert and --tls-key, or --proxy with the https:// address of a proxy in front of it.",
            )

    def answers_to(self, host: str) -> bool:
        """Whether a Host header names this server. A hostile site can point a name of its own at loopback."""
        name = host_name(f"//{host}")
        if self.proxy:
            return name == host_name(self.proxy)
        # Beyond loopback there is a certificate, and the browser checks the name against it.
        return is_loopback(name) or not self.is_local

    def url(self, port: int) -> str:
        """The server's own address, as a browser on this computer reaches it."""
        name = "localhost" if self.address in ("0.0.0.0", "::") else self.address
        bracketed = f"[{name}]" if ":" in name else name
        return f"{'https' if self.tls else 'http'}://{bracketed}:{port}"


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def host_name(url: str) -> str:
    """The host of a URL, or nothing if it is malformed."""
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
