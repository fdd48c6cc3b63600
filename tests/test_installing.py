"""The ways that people get Nutgraf onto a machine."""

import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
from urllib.request import urlopen

import pytest

from tests.support.command import ROOT, environment
from tests.support.needs import missing, need_program

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

MAKES_A_VENV = """[ "$1" = -c ] && exit
    mkdir -p "$4/bin"; cd "$4/bin"
    for name in python pip nutgraf; do printf '#!/bin/sh\\necho %s "$@"' $name > $name; done
    chmod +x python pip nutgraf"""


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def as_wheel(pip, folder):
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT, check=True)
    return next(folder.glob("*.whl"))


def from_git(pip, folder):
    need_program("git")
    return f"git+{ROOT.as_uri()}" if (ROOT / ".git").exists() else missing("needs a git checkout")


def first_answer(url):
    for _ in range(1200):
        try:
            with urlopen(url) as reply:
                return reply.read().decode()
        except OSError:
            time.sleep(0.1)
    pytest.fail(f"{url} never answered")


@pytest.mark.parametrize("package", [as_wheel, from_git])
def test_an_install_serves_styled_pages_outside_the_checkout(package, tmp_path):
    pip, target = [sys.executable, "-m", "pip"], tmp_path / "install"
    source = package(pip, tmp_path)
    run(
        *pip, "install", "--no-deps", "--no-build-isolation", "--no-compile", "-t", target, source, check=True
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # With -S, the dependencies are found but not the link that an editable install leaves to the checkout.
    path = f"{target}:{sysconfig.get_path('purelib')}"
    server = subprocess.Popen(
        [sys.executable, "-S", target / "bin/nutgraf", "serve", "--port", str(port)],
        cwd=tmp_path,
        env=environment(PYTHONPATH=path, NUTGRAF_DATA_DIR=tmp_path / "data"),
    )
    try:
        site = f"http://127.0.0.1:{port}"
        sheets = re.findall(r'rel="stylesheet" href="([^"]+)"', first_answer(f"{site}/accounts/login/"))
        assert "--paper" in "".join(first_answer(site + sheet) for sheet in sheets)
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture
def run_with_python(tmp_path):
    """Runs ./run in a copy, where the only Python is this shell script."""

    def start(script):
        (tools := tmp_path / "bin").mkdir(exist_ok=True)
        for name in {"cat", "cksum", "dirname", "chmod", "mkdir"} - {tool.name for tool in tools.iterdir()}:
            (tools / name).symlink_to(shutil.which(name))
        (tools / "python3").write_text(f"#!/bin/sh\n{script}\n")
        (tools / "python3").chmod(0o755)
        return run(tmp_path / "run", "status", env={"PATH": str(tools)})

    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    return start


def test_run_names_an_old_python_in_one_line(run_with_python):
    done = run_with_python('[ "$1" = --version ] && echo Python 3.9.2')
    assert (done.returncode, done.stderr) == (
        1,
        "Nutgraf needs Python 3.14 or newer, and found Python 3.9.2.\n",
    )


def test_run_names_a_missing_venv_in_one_line(run_with_python):
    done = run_with_python('[ "$1" = -c ]')
    assert done.returncode == 1
    assert "python3-venv" in done.stderr
    assert done.stderr.count("\n") == 1


def test_run_installs_again_only_when_dependencies_change(run_with_python, tmp_path):
    assert "pip install" in run_with_python(MAKES_A_VENV).stderr
    again = run_with_python(MAKES_A_VENV)
    assert (again.stdout, again.stderr) == ("nutgraf status\n", "")
    (tmp_path / "constraints.txt").write_text("django==6.1\n")
    assert "pip install" in run_with_python(MAKES_A_VENV).stderr


def test_run_replaces_a_venv_of_an_old_python_once_there_is_a_new_one(run_with_python, tmp_path):
    run_with_python(MAKES_A_VENV)
    (python := tmp_path / ".venv/bin/python").write_text(too_old := "#!/bin/sh\nexit 1")
    (tmp_path / "constraints.txt").write_text("django==6.1\n")
    assert "needs Python 3.14" in run_with_python("exit 1").stderr
    assert python.read_text() == too_old
    assert run_with_python(MAKES_A_VENV).stdout == "nutgraf status\n"
    assert python.read_text() != too_old
