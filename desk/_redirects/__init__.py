"""An old site's addresses, and the pages that they now lead to."""
