"""What SQLite does on the disk, as a trace of system calls shows it."""

import re
import stat
import subprocess

import pytest

from benchmarks.harness.servers import is_listening
from shengji.operations.sqlite.base import MAX_WAL_BYTES
from tests.clients import Visitor, is_my_turn
from tests.servers import BIN, Site, need

pytestmark = pytest.mark.slow

# Bytes of the log's index, which SQLite locks to write and to checkpoint.
WRITE_LOCK, CHECKPOINT_LOCK = 120, 121

WRITE_A_LOT = """
import os
from django.db import connection, transaction
sizes = []
for number in range(40):
    with transaction.atomic():
        User.objects.create(username=f"user {number}", first_name="x" * 300_000)
    sizes.append(os.path.getsize(f"{connection.settings_dict['NAME']}-wal"))
    connection._next_checkpoint = 0
print(max(sizes))
"""


def traced(trace, calls):
    need("strace")
    return "strace", "-f", "--seccomp-bpf", "-y", "-s", "5000", "-e", f"trace={calls}", "-o", trace


def test_a_move_is_on_the_disk_before_any_socket_hears_of_it(tmp_path):
    trace = tmp_path / "trace"
    with Site(tmp_path) as site:
        site.run("migrate").check_returncode()
        serve = BIN / "shengji", "serve", "--port", str(site.port)
        strace = traced(trace, "pwrite64,fsync,fdatasync,sendto")
        site.launch(*strace, *serve, is_ready=lambda: is_listening(site.port))
        guest = site.enter_context(Visitor(site.url))
        guest.post("/play/", bots="novice")
        socket, seqs = guest.connect(compression=None), {}
        for name in (f"traced-move-{number}" for number in range(5)):
            socket.until(is_my_turn)
            move, before = socket.hinted_move(), socket.view["seq"]
            assert socket.ask(**move, id=name)["type"] == "done"
            seqs[name] = before + 1
    calls = trace.read_text(errors="replace").splitlines()

    def first(pattern, start=0):
        return next(n for n, call in enumerate(calls) if n >= start and re.search(pattern, call))

    for name, seq in seqs.items():
        written = first(rf"pwrite64\(.*-wal>.*{name}")
        thread = calls[written].split()[0]
        begun = first(rf"^{thread} .*sync\(.*-wal>", written)
        synced = first(rf"^{thread} .*sync.* = 0$", begun)
        assert synced < first(rf'sendto\(.*("seq\\":{seq},|{name})')


def test_no_checkpoint_can_meet_a_write_and_the_log_stays_short(tmp_path):
    trace = tmp_path / "trace"
    with Site(tmp_path) as site:
        site.run("migrate").check_returncode()
        shell = BIN / "shengji", "shell", "-v", "0", "-c", WRITE_A_LOT
        longest = subprocess.check_output([*traced(trace, "fcntl"), *shell], env=site.env)
    held, checkpoints = set(), 0
    locks = r"-shm>, F_SETLK, {l_type=(\w+), \S+ l_start=(\d+), l_len=(\d+)}\) = 0"
    for kind, start, length in re.findall(locks, trace.read_text()):
        places = set(range(int(start), int(start) + int(length)))
        held = held | places if kind == "F_WRLCK" else held - places
        assert CHECKPOINT_LOCK not in held or WRITE_LOCK in held
        checkpoints += kind == "F_WRLCK" and places == {CHECKPOINT_LOCK}
    assert checkpoints >= 2
    assert int(longest) < MAX_WAL_BYTES + 500_000


@pytest.mark.parametrize("is_new", [True, False])
def test_nobody_else_can_read_the_files_in_a_folder_that_is_open_to_all(tmp_path, is_new):
    with Site(tmp_path) as site:
        folder = site.sqlite.parent
        folder.mkdir(0o755)
        site.starts_from_nothing = True
        if not is_new:
            site.serve().kill()
            for path in folder.iterdir():
                path.chmod(0o644)
        site.serve()
        Visitor(site.url).post("/play/")
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.glob("[!.]*")}
    names = "secret_key", "shengji.sqlite3", "shengji.sqlite3-wal", "shengji.sqlite3-shm"
    assert modes == dict.fromkeys(names, 0o600)
