"""One module and one template a page. Each lists its ROUTES, which `desk.app` gathers."""
