"""The product as people get it: a wheel, a git address, or a fresh clone."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import Server

ROOT = Path(__file__).parents[2]
UV = str(Path(sys.executable).parent / "uv")


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of the working tree as it is, committed or not."""
    folder = tmp_path / "a clone"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=Tests", "-c", "user.email=tests@example.org", "commit", "-qm", "All", cwd=folder)
    return folder


def plays(command, data):
    server = Server(data, "--demo", command=command).start()
    try:
        return "Roll Agility" in server.visit("Play as Signe").home.text
    finally:
        server.stop()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_inkhorn_serves_without_the_checkout(clone, tmp_path, source):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(UV, "build", "-q", "--wheel", "--out-dir", tmp_path, clone)
        package = next(tmp_path.glob("*.whl"))
    run(UV, "venv", "-q", "--python", sys.executable, tmp_path / "env")
    run(UV, "pip", "install", "-q", "--python", tmp_path / "env", "-c", "constraints.txt", package, cwd=ROOT)
    shutil.rmtree(clone)
    assert plays([tmp_path / "env" / "bin" / "inkhorn", "serve"], tmp_path / "data")


def test_bin_run_sets_itself_up_and_then_starts_offline(clone, tmp_path, monkeypatch):
    assert plays([clone / "bin" / "run"], tmp_path / "data")
    for name in ("UV_OFFLINE", "UV_NO_CACHE", "PIP_NO_INDEX"):
        monkeypatch.setenv(name, "1")
    assert plays([clone / "bin" / "run"], tmp_path / "data")
