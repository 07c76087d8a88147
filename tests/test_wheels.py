"""Every pin has a wheel wherever the README says that the site installs."""

import subprocess

import pytest

from tests.servers import BIN, ROOT

PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)


@pytest.mark.full
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_no_compiler_is_needed(tmp_path, python, platform):
    command = [BIN / "uv", "pip", "install", "--dry-run", "--only-binary", ":all:"]
    command += ["--python-version", python, "--python-platform", platform, "--target", tmp_path]
    command += ["-r", "pyproject.toml", "-c", "requirements.txt"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "+ django==" in done.stderr) == (0, True), done.stderr
