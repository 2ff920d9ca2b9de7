"""The product as an operator gets it: a wheel, installed far from any checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from warehouse.dbt import PROJECT

_UV = Path(sys.executable).with_name("uv")


def run(*command, cwd):
    # PYTHONDONTWRITEBYTECODE goes too, or each command would compile every library again.
    hidden = ("PYTHON", "VIRTUAL_ENV", "DBT_", "PADELSCOUT_")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(hidden)}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(home):
    """Builds the wheel from a copy of the checkout, and installs it in a new environment."""
    checkout = home / "checkout"
    made = shutil.ignore_patterns(".*", "__pycache__", "target", "logs")
    shutil.copytree(PROJECT, checkout, ignore=made)
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home, cwd=checkout)
    shutil.rmtree(checkout)

    [wheel] = home.glob("*.whl")
    python = home / "env" / "bin" / "python"
    run(_UV, "venv", "--python", sys.executable, "env", cwd=home)
    shutil.copy(PROJECT / "constraints.txt", home)
    run(_UV, "pip", "install", "--python", python, wheel.name, "-c", "constraints.txt", cwd=home)
    (home / "installed.txt").write_text("\n".join(installed_files(home)), encoding="utf-8")


def command(home):
    return home / "env" / "bin" / "padelscout"


def installed_files(home):
    [package] = home.glob("env/lib/*/site-packages/warehouse")
    return sorted(str(path) for path in package.rglob("*") if "__pycache__" not in path.parts)


def make_demo(home, folder):
    printed = run(command(home), "demo", "the demo", cwd=home)
    (home / "printed.txt").write_text(printed, encoding="utf-8")
    (home / "the demo").rename(folder)
