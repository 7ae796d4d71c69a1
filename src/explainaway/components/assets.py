"""The scripts and styles, packed into the page so that it needs no build step and no network."""

from base64 import b64encode
from pathlib import Path
from typing import Literal

_SCRIPT_URL = "data:text/javascript;base64,"


def import_map(*folders: Path) -> dict[Literal["imports", "scopes"], dict[str, str]]:
    """Each script is an ordinary module that the others import as "explainaway/NAME"."""
    modules = {
        f"explainaway/{path.stem}": _SCRIPT_URL + b64encode(path.read_bytes()).decode()
        for folder in folders
        for path in sorted(folder.rglob("*.js"))
    }
    return {"imports": modules}


def entry_module(*folders: Path) -> str:
    """A module that hands the parts' scripts, those directly in these folders, to the surface."""
    names = sorted(path.stem for folder in folders for path in folder.glob("*.js"))
    imports = "".join(f'import {name} from "explainaway/{name}";\n' for name in names)
    return (
        f'{imports}import {{ mount }} from "explainaway/mount";\n'
        f"export const render = (host) => mount(host, {{ {', '.join(names)} }});\n"
    )


def styles(*folders: Path) -> list[str]:
    """The shared styles first, so that a part's own can override them."""
    paths = [
        path
        for folder in folders
        for glob in ("lib/*.css", "*.css")
        for path in sorted(folder.glob(glob))
    ]
    return ["\n".join(path.read_text(encoding="utf-8") for path in paths)]
