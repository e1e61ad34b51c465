"""A certificate for the mock, and a bundle that trusts it and costs as much to parse as a host's."""

import ssl
import subprocess
from pathlib import Path

import certifi

CERTIFICATE = "certificate.pem"


def certify(address: str, folder: Path) -> tuple[ssl.SSLContext, Path]:
    """The server's context, and the file for its clients' SSL_CERT_FILE."""
    key, certificate, bundle = folder / "key.pem", folder / CERTIFICATE, folder / "bundle.pem"
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=line -addext subjectAltName=IP:{address}"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    bundle.write_bytes(Path(certifi.where()).read_bytes() + certificate.read_bytes())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, bundle
