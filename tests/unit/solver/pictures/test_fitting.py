import json
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from fakes import ROOT
from solver.pictures.screenshot import networks


@pytest.mark.parametrize("network", ["pieces", "boards"])
def test_the_shipped_weights_are_as_the_fitting_writes_them(network):
    shipped = ROOT / f"solver/pictures/screenshot/fitted_{network}.json"
    assert networks.as_json(networks.fitted(network)) == shipped.read_text()


@pytest.mark.skipif(not find_spec("torch"), reason="needs the dependency group `fit`")
@pytest.mark.parametrize("network", ["pieces", "boards"])
def test_fitting_to_a_few_pictures_lowers_the_loss_and_writes_every_weight(network, tmp_path):
    script = ROOT / "tests/bench/fit_screenshots.py"
    command = [sys.executable, script, network, tmp_path, "--pictures", "3", "--into", tmp_path]
    printed = subprocess.check_output(command, text=True)
    losses = [float(line.split()[-1]) for line in printed.splitlines()]
    assert losses[-1] < losses[0] / 2
    written = json.loads((tmp_path / f"fitted_{network}.json").read_text())
    shapes = {name: it.shape for name, it in networks.fitted(network).items()}
    assert {name: np.shape(it) for name, it in written.items()} == shapes
    assert all(np.isfinite(it).all() for it in written.values())
