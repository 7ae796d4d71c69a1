"""The classic networks in pgmpy's package, found without importing it, which takes seconds."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path


@cache
def classics() -> dict[str, Path]:
    folder = Path(str(distribution("pgmpy").locate_file("pgmpy/utils/example_models")))
    return {path.name.removesuffix(".bif.gz"): path for path in sorted(folder.glob("*.bif.gz"))}
