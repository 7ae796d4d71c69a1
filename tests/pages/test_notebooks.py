import json

import pytest

from tests.examples import ROOT


@pytest.mark.parametrize("path", sorted((ROOT / "gallery").glob("*.ipynb")), ids=lambda p: p.stem)
def test_a_notebook_has_no_outputs_and_its_cells_run(path):
    cells, names = json.loads(path.read_text(encoding="utf-8"))["cells"], {}
    for cell in cells:
        assert not cell.get("outputs")
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
