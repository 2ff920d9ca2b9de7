"""A backup is a zip of the workspace's files, with a manifest to check them against."""
