import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from warehouse.dbt import PROJECT

UV = Path(sys.executable).with_name("uv")


def run(*command, cwd):
    # PYTHONDONTWRITEBYTECODE goes too, or each command would compile every library again.
    hidden = ("PYTHON", "VIRTUAL_ENV", "DBT_", "PADELSCOUT_")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(hidden)}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.slow
def test_the_wheel_runs_the_demo_with_no_checkout(tmp_path):
    checkout, home = tmp_path / "checkout", tmp_path / "my things"
    made = shutil.ignore_patterns(".*", "__pycache__", "target", "logs")
    shutil.copytree(PROJECT, checkout, ignore=made)
    home.mkdir()
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home, cwd=checkout)
    shutil.rmtree(checkout)

    [wheel] = home.glob("*.whl")
    python = home / "env" / "bin" / "python"
    run(UV, "venv", "--python", sys.executable, "env", cwd=home)
    shutil.copy(PROJECT / "constraints.txt", home)
    run(UV, "pip", "install", "--python", python, wheel.name, "-c", "constraints.txt", cwd=home)

    def installed_files():
        [package] = home.glob("env/lib/*/site-packages/warehouse")
        return {path for path in package.rglob("*") if "__pycache__" not in path.parts}

    before, padelscout = installed_files(), python.with_name("padelscout")
    assert "invented" in run(padelscout, "demo", "the demo", cwd=home)
    assert (home / "the demo" / "public" / "site" / "index.html").is_file()
    assert "globo_alto" in run(padelscout, "analysis", "cheapest_shops", cwd=home / "the demo")
    assert installed_files() == before
