"""Photos that the site itself hosts are served from the workspace, so they show offline."""

from starlette.responses import FileResponse, Response

from desk.visit import Visit, get

_PICTURES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")


def show(visit: Visit) -> Response:
    folder = (visit.workspace.root / "static").resolve()
    try:
        file = (folder / visit.path["path"]).resolve()
        is_photo = file.is_relative_to(folder) and file.suffix in _PICTURES and file.is_file()
    except (OSError, ValueError):
        is_photo = False
    return FileResponse(file) if is_photo else Response(status_code=404)


ROUTES = [get("/photos/{path:path}", show)]
