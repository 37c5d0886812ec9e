"""Streamlit's options under `play` and `serve`, set in the ways that it documents."""

import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from analyzer.language import say
from analyzer.model.errors import InputError, located, printable
from analyzer.model.notation.files import load_toml

CONFIG = Path(__file__).parent / "entry" / ".streamlit" / "config.toml"


def configure_streamlit(host: str, port: int) -> None:
    """Call it before importing Streamlit. Our options win over the user's files and variables.

    A variable cannot be empty, so for such an option the file beside the script has the last word.
    """
    _check_users_settings()
    options = dict(_flat(tomllib.loads(CONFIG.read_text("utf-8")))) | {
        "server.address": host,
        "server.port": port,
        "server.headless": True,
        "server.allowedHosts": "*",  # the gate checks them
    }
    for option, value in options.items():
        variable = "STREAMLIT_" + re.sub(r"\.|(?<=[a-z])(?=[A-Z])", "_", option).upper()
        if value in ("", []):
            os.environ.pop(variable, None)
        else:
            os.environ[variable] = str(value).lower() if isinstance(value, bool) else str(value)


def _flat(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _check_users_settings() -> None:
    """Streamlit would print a traceback, or go on without a setting that was meant."""
    for folder in (Path("~").expanduser(), Path.cwd()):
        if (file := folder / ".streamlit" / "config.toml").is_file():
            with located(printable(str(file))):
                load_toml(file.read_text("utf-8", "replace"))
    if any(name.startswith("STREAMLIT_") for name in os.environ):
        command = [sys.executable, "-P", "-m", "streamlit", "config", "show"]
        check = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if check.returncode:
            why = printable(check.stderr.strip().rpartition("\n")[2][:300])
            raise InputError(
                say("a STREAMLIT_* variable or a config.toml is wrong: {why}", why=why)
            )
