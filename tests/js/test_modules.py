"""The browser's pure modules have tests of their own, which Node.js runs."""

import subprocess
from pathlib import Path

import pytest

from tests.servers import need

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_under_node(path):
    need("node")
    done = subprocess.run(["node", "--test", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
