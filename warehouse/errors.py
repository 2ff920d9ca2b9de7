"""The errors that an operator is meant to read."""


class PadelScoutError(Exception):
    """Its message names the cause and the mend, and is shown without a traceback."""


class WarehouseBusyError(PadelScoutError):
    """Another program holds the warehouse, and did not let go in time."""


def explain_os_error(error: OSError) -> str:
    where = f"{error.filename}: " if error.filename else ""
    return f"{where}{error.strerror or error}. Check the path, permissions and disk."
