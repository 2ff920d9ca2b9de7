"""What a backup says that it holds. The checks of the record read it, so it lives beside them."""

from warehouse._record.manifest import MANIFEST, MARK, PREFIX, Manifest, is_backup
from warehouse._record.tally import count_record

__all__ = ["MANIFEST", "MARK", "PREFIX", "Manifest", "count_record", "is_backup"]
