"""Takes the recording machine's names out of a fixture."""

import socket
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOST = "trainer"


def blank_folders(content: bytes) -> bytes:
    """Overwrites this machine's folders. Their lengths stay, so a protobuf remains valid."""
    for folder in (str(ROOT), sys.prefix, sys.base_prefix):
        content = content.replace(f"{folder}/".encode(), b"_" * len(folder.encode()) + b"/")
    return content


def rename_host(dump: bytes) -> bytes:
    """Replaces the host name, which is the last field of an XSpace."""

    def hostname_field(name: str) -> bytes:
        return bytes([0x22, len(name)]) + name.encode()

    return dump.removesuffix(hostname_field(socket.gethostname())) + hostname_field(HOST)
