"""A TLS certificate for a network with no certificate authority of its own."""

import ipaddress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from table_assist.ledger.keys import write_private_key
from table_assist.refusal import Refusal, quoted

AUTHORITY, CERTIFICATE, KEY = "authority.crt", "server.crt", "server.key"
# Apple's tablets refuse a server certificate that lasts more than 825 days.
_LIFE = timedelta(days=820)


def subject_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        if not host.isascii() or not host.replace("-", "").replace(".", "").isalnum():
            raise Refusal("bad_value", "{host} is not a host name or address.", host=quoted(host)) from None
        return x509.DNSName(host.lower())


def make_certificate(folder: Path, hosts: list[str]) -> None:
    """The authority's key is thrown away, so trusting it on a tablet trusts this one server and no other."""
    names = [subject_name(host) for host in dict.fromkeys([*hosts, "localhost", "127.0.0.1"])]
    authority_key, server_key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    now = datetime.now(UTC)
    issuer = _name(f"Table Assist authority {now:%Y-%m-%d %H:%M}")

    def signed(subject: x509.Name, key: ec.EllipticCurvePrivateKey, *extensions: x509.ExtensionType) -> bytes:
        builder = x509.CertificateBuilder(
            issuer, subject, key.public_key(), x509.random_serial_number()
        ).not_valid_before(now - timedelta(days=1))
        for extension in (
            *extensions,
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()),
        ):
            builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints))
        made = builder.not_valid_after(now + _LIFE).sign(authority_key, hashes.SHA256())
        return made.public_bytes(serialization.Encoding.PEM)

    signs_certificates = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    authority = signed(issuer, authority_key, x509.BasicConstraints(True, 0), signs_certificates)
    server = signed(
        _name("Table Assist server"),
        server_key,
        x509.BasicConstraints(False, None),
        x509.SubjectAlternativeName(names),
        x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]),
    )
    write_private_key(folder / KEY, server_key)
    (folder / CERTIFICATE).write_bytes(server)
    (folder / AUTHORITY).write_bytes(authority)


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])
