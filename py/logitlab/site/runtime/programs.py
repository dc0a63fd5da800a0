"""Run Node, npm and pip, and explain their failures."""

import shutil
import subprocess
from pathlib import Path

from logitlab.site.errors import SiteError

OLDEST_NODE = 20


def node_program(name: str) -> str:
    """The path of `node` or `npm`."""
    found = shutil.which(name)
    if found is None:
        raise SiteError(
            f"Building the site needs Node.js {OLDEST_NODE} or later, and '{name}' was not found. "
            "Install Node.js from nodejs.org, open a new terminal and try again."
        )
    return found


def recent_node() -> str:
    node = node_program("node")
    version = run([node, "--version"], "Node.js does not start. Install it again.").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise SiteError(
            f"Building the site needs Node.js {OLDEST_NODE} or later, and this is {version}. "
            "Install a newer one from nodejs.org and try again."
        )
    return node


def run(command: list[str], failure: str, folder: Path | None = None) -> str:
    """What the command prints. If it fails, raise `failure` with the command's last words."""
    result = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if result.returncode != 0:
        last_lines = "\n".join(f"  {line}" for line in result.stderr.strip().splitlines()[-6:])
        raise SiteError(f"{failure}\n{last_lines}".strip())
    return result.stdout
