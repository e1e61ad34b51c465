"""Takes the place of `cloudflared`, logging as its 2026.8 release does. It never touches the network.

Each run notes itself in the folder that FAKE_CLOUDFLARED names, and obeys the files there.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path


def log(level, message):
    print(f"2026-01-01T00:00:00Z {level} {message}", file=sys.stderr, flush=True)


parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("command", choices=["tunnel"])
parser.add_argument("--url", required=True)
parser.add_argument("--config")
parser.add_argument("--no-autoupdate", action="store_true")
parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
run = vars(parser.parse_args()) | {"pid": os.getpid(), "environment": list(os.environ)}

folder = Path(os.environ["FAKE_CLOUDFLARED"])
with (folder / "runs").open("a") as runs:
    print(json.dumps(run), file=runs)
address = f"https://run-{len((folder / 'runs').read_text().splitlines())}.trycloudflare.com"

log("INF", "Subject to the terms (https://www.cloudflare.com/website-terms/)")
log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
if (folder / "offline").exists():
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
if (folder / "rate-limited").exists():
    cause = "invalid character 'e' looking for beginning of value"
    fields = f'error="{cause}" status_code="429 Too Many Requests"'
    log("ERR", f"Error unmarshaling QuickTunnel response: error code: 1015 {fields}")
    sys.exit(f"failed to unmarshal quick Tunnel: {cause}")
for row in ("+" + "-" * 64 + "+", f"|  {address:60}  |", "+" + "-" * 64 + "+"):
    log("INF", row)
# The address is out, whether or not a connection can follow. "auto" takes minutes to give up on QUIC.
if (folder / "no-edge").exists():
    sys.exit("Could not lookup srv records on _v2-origintunneld._tcp.argotunnel.com: no such host")
if run["protocol"] != "http2" and (folder / "no-udp").exists():
    log("ERR", 'Failed to dial a quic connection error="timeout: no recent network activity"')
    time.sleep(600)
if (folder / "firewall").exists():
    log("ERR", 'Unable to establish connection with Cloudflare edge error="dial tcp: i/o timeout"')
    log("INF", "Retrying connection in up to 2s")
    (folder / "stuck").touch()
    time.sleep(600)
# A new tunnel may be refused until every edge has heard of it.
log("ERR", 'Register tunnel error from server side error="Unauthorized: Tunnel not found"')
log("INF", f"Registered tunnel connection connIndex=0 protocol={run['protocol']}")
while not (folder / "forget").exists():
    time.sleep(0.05)
(folder / "forget").unlink()
log("ERR", 'Register tunnel error from server side error="Unauthorized: Tunnel not found"')
time.sleep(600)
