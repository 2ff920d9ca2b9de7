"""Where the dbt project is: inside the wheel, or at the root of a checkout."""

from pathlib import Path

_PACKAGED = Path(__file__).parent / "dbt_project"
PROJECT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent
