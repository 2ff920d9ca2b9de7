"""The four roles. Each turns data into a proposal; none has a tool, and none decides anything."""
