"""The `demo` fixture is made by the installed wheel, so every test of the demo tests the wheel."""

import pytest

from tests import wheel


@pytest.mark.slow
def test_the_wheel_runs_the_demo_with_no_checkout(wheel_home, demo_copy):
    assert "invented" in (wheel_home / "printed.txt").read_text(encoding="utf-8")
    assert (demo_copy.public / "site" / "index.html").is_file()
    padelscout = wheel.command(wheel_home)
    assert "globo_alto" in wheel.run(padelscout, "analysis", "cheapest_shops", cwd=demo_copy.root)
    before = (wheel_home / "installed.txt").read_text(encoding="utf-8").splitlines()
    assert wheel.installed_files(wheel_home) == before
