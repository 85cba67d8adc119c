"""Entrants that misbehave, within this test's own folder and against its own listener."""
import os
import select
import shutil
import socket

from classroom import AMPLE, SHIPPED, ClassCase, has_sandbox, student
from harness import ROOT, plywood
from system import with_path

# Each attempt is made on loading. The entrant plays only if all of them fail.
PRYING = """
import os, socket
def fails(attempt):
    try:
        attempt()
    except OSError:
        return True
assert fails(lambda: open({neighbour!r})), "read a neighbour"
assert len(os.listdir("..")) == 1, "saw the other copies"
assert fails(lambda: open({outside!r}, "w")), "wrote outside"
assert not os.access("/usr", os.W_OK), "may write to the system"
assert fails(lambda: socket.create_connection(("127.0.0.1", {port}))), "connected"
assert not os.path.exists("/proc/{pid}/cwd/tests"), "saw the test"
assert len([name for name in os.listdir("/proc") if name.isdigit()]) == 2, "saw other processes"
assert "GRADES_PASSWORD" not in os.environ, "saw the environment"
open("notes.txt", "w").write("its own folder is writable")
"""

# Its three writable folders are empty at the start, and have about 64 MB each.
MEASURING = """
import os, shutil
assert os.geteuid() == {uid}
for folder in ".", "/tmp", "/dev/shm":
    assert 60 << 20 < shutil.disk_usage(folder).free < 70 << 20, folder
    open(folder + "/mark", "x")
"""

# They wait for the supervisor to notice, and end by themselves if it never does.
HOG = "held = b'x' * (200 << 20); time.sleep(100)"
SHARED_HOG = "os.fork(); os.fork(); held = b'x' * (50 << 20); time.sleep(100); os._exit(0)"
FORKS = "[os.posix_spawn('/bin/sleep', ['sleep', '100'], {}) for _ in range(600)]; time.sleep(100)"


def late_in_the_game(misdeed):
    """One that passes the trial first."""
    return student(f"if a_fin + b_fin > 20: {misdeed}", top="import os, time")


class Sandbox(ClassCase):
    def test_an_entrant_reaches_nothing_but_its_own_copy(self):
        self.needs_sandbox()
        folder = self.hand_in({"ann.py": student()})
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.hand_in({"pry.py": student(top=PRYING.format(
                neighbour=str(folder / "ann.py"), outside=str(self.folder / "outside"),
                port=listener.getsockname()[1], pid=os.getpid()))})
            done = self.match("kalah", "-entrants", folder,
                              env={**os.environ, "GRADES_PASSWORD": "made up"})
            self.assertEqual(self.finishers(), {"ann", "pry"}, done.stdout)
            self.assertEqual(select.select([listener], [], [], 0)[0], [])
        self.assertFalse((self.folder / "outside").exists())
        done = self.match("kalah", "-entrants", folder, "-each", "sandbox=off")
        self.assertIn("AssertionError at pry.py:8: read a neighbour", done.stdout)

    def test_an_engine_can_be_sandboxed_with_its_folder(self):
        self.needs_sandbox()
        folder = self.hand_in({"ai.py": student("open('time.txt', 'w')", "import helper"),
                               "helper.py": ""})
        self.match("kalah", "-engine", "name=s", "proto=uw", f"cmd={folder}/ai.py", "sandbox=on",
                   "-engine", "name=ours", "depth=1", "sandbox=on")
        self.assertEqual(self.finishers(), {"s", "ours"})
        self.assertFalse((folder / "time.txt").exists())

    def losses_of(self, misdeed, *keys):
        folder = self.hand_in({"ann.py": student(), "bad.py": late_in_the_game(misdeed)})
        self.match("kalah", "-entrants", folder, "-each", *keys)
        for record in self.records:
            self.assertEqual(record["result"], "p1win" if record["p1"] == "ann" else "p2win")
        return {(record["reason"], record["detail"]) for record in self.records}

    def test_memory_is_limited_with_or_without_a_sandbox(self):
        for misdeed, sandbox in (HOG, "on" if has_sandbox() else "off"), (SHARED_HOG, "off"):
            self.assertEqual(self.losses_of(misdeed, "memory=128", f"sandbox={sandbox}"),
                             {("memory", "bad used more than 128 MB of memory")})

    def test_forking_is_limited(self):
        self.needs_sandbox()
        self.assertEqual(self.losses_of(FORKS, "sandbox=on"),
                         {("crash", "bad started more than 512 processes and threads")})

    def with_bwrap(self, script):
        """An environment in which `bwrap` is this shell script."""
        folder = self.hand_in({"bwrap": f"#!/bin/sh\n{script}"}, "bin")
        (folder / "bwrap").chmod(0o755)
        return with_path(folder)

    def test_without_bubblewrap_a_class_plays_only_with_sandbox_off(self):
        environment = self.with_bwrap("echo 'not permitted' >&2; exit 1")
        ran = self.folder / "ran"
        folder = self.hand_in({"ann.py": student(top=f"open({str(ran)!r}, 'w')"),
                               "bo.py": student()})
        for keys in [], ["sandbox=auto"], ["sandbox=on"]:
            done = plywood("match", "kalah", "-entrants", folder, "-each", *AMPLE, *keys,
                           env=environment)
            for part in "not permitted", "bwrap-userns-restrict", "sandbox=off":
                self.assertRefused(done, part)
        self.assertFalse(ran.exists())
        self.match("kalah", "-entrants", folder, "-each", "sandbox=off", env=environment)
        self.assertEqual((self.finishers(), ran.exists()), ({"ann", "bo"}, True))

    def test_without_bubblewrap_a_student_can_still_check(self):
        check = ["check", self.write("ai.py", student()), "--game", "kalah", "--each", *AMPLE]
        environment = self.with_bwrap("exit 1")
        done = self.assertSucceeds(plywood(*check, env=environment))
        self.assertIn("passes the trial", done.stdout)
        self.assertIn("with your rights", done.stderr)
        self.assertRefused(plywood(*check, "sandbox=on", env=environment), "sandbox=on, but")

    def test_writing_is_limited_even_if_bubblewrap_is_too_old_for_that(self):
        self.needs_sandbox()
        old = self.with_bwrap('case "$*" in *--size*) echo "bwrap: Unknown option --size" >&2;'
                              f' exit 1; esac; exec {shutil.which("bwrap")} "$@"')
        folder = self.hand_in({"ann.py": student(top=MEASURING.format(uid=os.geteuid())),
                               "bo.py": student()})
        for environment in os.environ, old:
            done = self.match("kalah", "-entrants", folder, "-maxmoves", 2, env=environment)
            self.assertEqual(self.finishers(), {"ann", "bo"}, done.stdout)
        client = (SHIPPED / "random_client.py").read_text()
        self.match("gobblet", "-entrants", self.hand_in({"a.py": client, "b.py": client}, "g"),
                   "-maxmoves", 2, env=old)
        self.assertEqual(self.finishers(), {"a", "b"})

    def test_an_entrant_may_import_the_python_module(self):
        self.needs_sandbox()
        engine = self.write("serve.py", "#!/usr/bin/env python3\nimport plywood\n"
                            "plywood.serve(lambda position: position.legal_moves[0], 'hex')")
        self.assertSucceeds(plywood("check", engine, "--game", "hex", "--trial", "--each", *AMPLE,
                                    env={**os.environ, "PYTHONPATH": f"{ROOT}/adapters/python"}))
