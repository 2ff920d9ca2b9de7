"""The ground floor: the workspace, its settings, connections, migrations and dbt."""
