"""Take a backup. A migration takes one too, so the code lies below the workspace."""

from warehouse._backup_writer import UNFINISHED, write_backup

__all__ = ["UNFINISHED", "write_backup"]
