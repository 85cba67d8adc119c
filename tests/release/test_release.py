"""The files of `make release`. Those that can be run here do job.py, as a user would."""
import base64
import csv
import functools
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "build/release"
JOB = Path(__file__).with_name("job.py")
ENGINES = [f"ply-{game}" for game in ("kalah", "clobber", "gobblet", "hex", "labyrinth")]
WHEELS = {"linux-x86_64": "manylinux_2_17_x86_64", "linux-aarch64": "manylinux_2_17_aarch64",
          "macos-arm64": "macosx_11_0_arm64", "macos-x86_64": "macosx_11_0_x86_64",
          "windows-x86_64": "win_amd64"}
OF_THE_SYSTEM = {
    "linux": r"lib(c|m|dl|pthread)\.so\.\d|ld-linux-.*",
    "macos": r"/usr/lib/lib(System\.B|iconv\.2)\.dylib",
    "windows": r"(?i)(api-ms-win-crt-.*|advapi32|bcrypt|iphlpapi|kernel32|ntdll|winmm|ws2_32)\.dll"}
TOOLS = Path(os.environ.get("PLYWOOD_TOOLS") or Path.home() / ".cache/plywood-tools")
WINDOWS_PYTHON = TOOLS / "win-64/python.exe"
SANDBOX_TOOLS = ["bwrap", "cp", "env", "prlimit", "pwd", "sh"]
PIP_FOLDER = "/usr/share/python-wheels"
ARM_LIBC = "/usr/aarch64-linux-gnu"


def output(*command, **keywords):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace", **keywords)
    assert done.returncode == 0, f"{command[-1]} failed:\n{done.stdout}"
    return done.stdout


def the(pattern):
    [path] = RELEASE.glob(pattern)
    return path


def wheel(target):
    return the(f"plywood-*{WHEELS[target]}.whl")


def counts(bench):
    return re.findall(r"^(?:Nodes searched|Signature): \w+", bench, re.M)


@functools.cache
def counts_of_source(engine):
    found = counts(output(ROOT / "build/bin" / engine, "bench"))
    assert len(found) == 2
    return found


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def unpack(self, target):
        shutil.unpack_archive(the(f"plywood-*-{target}.*"), self.folder)
        return next(self.folder.glob(f"plywood-*-{target}"))


class Files(Case):
    def test_each_has_its_checksum_and_is_small(self):
        self.assertEqual(output("sha256sum", "-c", "SHA256SUMS", cwd=RELEASE).count(": OK"), 11)
        self.assertLess(max(path.stat().st_size for path in RELEASE.iterdir()), 15e6)

    def test_the_programs_need_only_the_system(self):
        for target in WHEELS:
            programs = list((self.unpack(target) / "bin").iterdir())
            self.assertEqual({path.stem for path in programs}, {"plywood", *ENGINES})
            for program in programs:
                needed = output("llvm-readobj", "--needed-libs", program).split("[")[-1].split()
                self.assertGreater(len(needed), 1)
                for library in needed[:-1]:
                    self.assertTrue(re.fullmatch(OF_THE_SYSTEM[target.split("-")[0]], library),
                                    f"{program} needs {library}")

    def test_the_programs_for_apple_silicon_are_signed(self):
        """Otherwise macOS ends them as they start."""
        for program in (self.unpack("macos-arm64") / "bin").iterdir():
            self.assertIn("LC_CODE_SIGNATURE", output("llvm-objdump", "-p", program))

    def test_a_wheel_lists_its_files_and_marks_its_programs(self):
        for target in WHEELS:
            with zipfile.ZipFile(wheel(target)) as archive:
                [record] = [name for name in archive.namelist() if name.endswith("/RECORD")]
                rows = list(csv.reader(archive.read(record).decode().splitlines()))
                self.assertCountEqual([row[0] for row in rows], archive.namelist())
                for name, digest, size in rows[:-1]:
                    content = archive.read(name)
                    wanted = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode()
                    self.assertEqual((digest + "=", int(size)), ("sha256=" + wanted, len(content)))
                modes = [entry.external_attr >> 16 for entry in archive.infolist()
                         if "/scripts/" in entry.filename]
                self.assertEqual(modes, [0o100755] * 6)


class BareLinux(Case):
    """A system with the C library, Python, a shell and no more, and a user who is not root."""

    def setUp(self):
        super().setUp()
        self.folder.chmod(0o777)
        shutil.copy(JOB, self.folder)
        library = Path(output("/usr/bin/python3", "-c", "import os; print(os.__file__)")).parent
        programs = [f"/usr/bin/{name}" for name in (*SANDBOX_TOOLS, "python3", library.name,
                                                    "qemu-aarch64")]
        modules = library.glob("lib-dynload/*")
        linked = re.findall(r"\s(/\S+) \(", output("ldd", *programs, *modules))
        libc = re.findall(r"^/.*\.so\.\d+$|^/.*/gconv$", output("dpkg", "-L", "libc6"), re.M)
        self.system = {*programs, *linked, *libc, str(library), PIP_FOLDER, ARM_LIBC}

    def inside(self, script):
        user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] * (os.getuid() == 0)
        links = [word for name in ("bin", "lib", "lib64")
                 for word in ("--symlink", f"usr/{name}", f"/{name}")]
        binds = [word for path in sorted(self.system)
                 for word in ("--ro-bind", path, "/usr" + path.removeprefix("/usr"))]
        home = str(self.folder)
        return output(*user, "bwrap", "--unshare-net", "--die-with-parent", *links, *binds,
                      "--dev", "/dev", "--bind", "/proc", "/proc", "--tmpfs", "/tmp",
                      "--bind", home, home, "--chdir", home, "sh", "-ec", script,
                      env={"PATH": "/usr/bin", "HOME": home, "LANG": "C.UTF-8"})

    def assertSameCounts(self, folder):
        for engine in ENGINES:
            self.assertEqual(counts(self.inside(f"{folder}/{engine} bench")),
                             counts_of_source(engine), engine)


class Linux(BareLinux):
    def test_archive(self):
        top = self.unpack("linux-x86_64")
        self.inside(f"PATH={top}/bin:$PATH PYTHONPATH={top}/share/plywood "
                    f"python3 job.py {top}/docs")
        self.assertSameCounts(top / "bin")

    def test_wheel(self):
        shutil.copy(wheel("linux-x86_64"), self.folder)
        self.inside("python3 -m venv venv; venv/bin/pip install --no-index ./*.whl; "
                    "PATH=~/venv/bin:$PATH python3 job.py ~/venv/share/doc/plywood/docs")

    def test_wheel_in_the_users_home(self):
        shutil.copy(wheel("linux-x86_64"), self.folder)
        pip = (f"export PYTHONPATH=$(echo {PIP_FOLDER}/pip-*) "
               "PIP_BREAK_SYSTEM_PACKAGES=1; python3 -m pip")
        self.inside(f"{pip} install --no-index --user ./*.whl; PATH=~/.local/bin:$PATH "
                    "python3 job.py ~/.local/share/doc/plywood/docs Module Copies")
        self.inside(f"{pip} uninstall --yes plywood")
        self.assertEqual([path for path in self.folder.glob(".local/**/*") if path.is_file()], [])


class Arm(BareLinux):
    def emulate(self, programs):
        """Each program becomes a script that starts it under qemu, from the same folder."""
        self.system.remove("/usr/bin/bwrap")  # qemu shows another /lib than a sandbox would get
        for name in ["plywood", *ENGINES]:
            real = (programs / name).rename(programs / f"arm-{name}")
            start = f'exec qemu-aarch64 -L {ARM_LIBC} {real} "$@"'
            (programs / name).write_text(f"#!/bin/sh\n{start}\n")
            (programs / name).chmod(0o755)

    def test_archive(self):
        top = self.unpack("linux-aarch64")
        self.emulate(top / "bin")
        self.inside(f"PATH={top}/bin:$PATH python3 job.py {top}/docs Job")

    def test_counts(self):
        programs = self.unpack("linux-aarch64") / "bin"
        self.emulate(programs)
        self.assertSameCounts(programs)

    def test_wheel(self):
        shutil.copy(wheel("linux-aarch64"), self.folder)
        self.inside(f"PYTHONPATH=$(echo {PIP_FOLDER}/pip-*) python3 -m pip install "
                    "--no-index --no-deps --platform manylinux2014_aarch64 --target arm ./*.whl")
        self.emulate(self.folder / "arm/bin")
        self.inside("PATH=~/arm/bin:$PATH python3 job.py ~/arm/share/doc/plywood/docs "
                    "Job.test_a_student_plays_against_level_3")


class Wine(Case):
    """With Windows's own Python, from `scripts/deps wine`."""

    @classmethod
    def setUpClass(cls):
        prefix = tempfile.TemporaryDirectory()
        cls.addClassCleanup(prefix.cleanup)
        cls.environment = {
            "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "WINEPREFIX": prefix.name,
            "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        cls.addClassCleanup(subprocess.run, ["wineserver", "-k"], env=cls.environment)
        output("wine", "winecfg", "-v", "win10", env=cls.environment)

    def wine(self, *command, programs=""):
        return output("wine", *command, cwd=self.folder, env=self.environment | {
            "WINEPATH": f"Z:{programs};Z:{WINDOWS_PYTHON.parent}", "PYTHONUTF8": "1",
            "PYTHONUSERBASE": f"Z:{self.folder}"})

    def test_archive(self):
        top = self.unpack("windows-x86_64")
        self.wine(WINDOWS_PYTHON, JOB, top / "docs", "Job", "Copies", programs=top / "bin")
        for engine in ENGINES:
            self.assertEqual(counts(self.wine(top / f"bin/{engine}.exe", "bench")),
                             counts_of_source(engine), engine)

    def test_wheel_in_the_users_home(self):
        [pip] = WINDOWS_PYTHON.parent.glob("Lib/ensurepip/_bundled/pip-*.whl")
        self.wine(WINDOWS_PYTHON, pip / "pip", "install", "--no-index", "--user",
                  wheel("windows-x86_64"))
        self.wine(WINDOWS_PYTHON, JOB, self.folder / "share/doc/plywood/docs", "Module",
                  "Job.test_a_student_plays_against_level_3",
                  programs=next(self.folder.glob("Python*/Scripts")))


unittest.main()
