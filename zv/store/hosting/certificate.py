"""The certificate that a host makes for itself and keeps. Its fingerprint is the host's identity."""

import base64
import hashlib
import re
from datetime import UTC, datetime
from pathlib import Path

from zv.game.refusal import Refusal
from zv.store.disk.files import write_atomically
from zv.store.disk.layout import certificate_path

_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----(.+?)-----END CERTIFICATE-----", re.DOTALL)


def read_fingerprint(folder: Path) -> str | None:
    """Return the certificate's SHA-256 hash, or None if this folder has never hosted."""
    path = certificate_path(folder)
    try:
        if found := _CERTIFICATE.search(path.read_bytes()):
            return hashlib.sha256(base64.b64decode(found[1])).hexdigest()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal("cannot_read", path=str(path), cause=error.strerror) from None
    except ValueError:
        pass
    raise Refusal("certificate_damaged", path=str(path))


def make_certificate(folder: Path) -> str:
    """Write a new certificate with its private key, and return its fingerprint.

    Clients pin the fingerprint and look at nothing else, so the certificate names nobody and never expires.
    """
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "zv")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_atomically(certificate_path(folder), certificate.public_bytes(pem) + secret, private=True)
    return certificate.fingerprint(hashes.SHA256()).hex()
