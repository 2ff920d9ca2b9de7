import json


def results(workspace, kind, file="run_results.json"):
    """What dbt's last command made of each node of one kind, by the node's name."""
    written = json.loads((workspace.cache / "target" / file).read_bytes())
    return {
        result["unique_id"].split(".")[2]: result
        for result in written["results"]
        if result["unique_id"].startswith(f"{kind}.")
    }
