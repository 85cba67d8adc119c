"""All that the tests do in one way on POSIX and in another on Windows."""
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

WINDOWS = os.name == "nt"
EXE = ".exe" if WINDOWS else ""
HOME = "USERPROFILE" if WINDOWS else "HOME"

# Wine shows Linux's devices.
DEVICES = "Z:/dev" if WINDOWS else "/dev"

# A Windows user's temporary folder has that user's name in it.
SCRATCH = {"prefix": "Zoë", "ignore_cleanup_errors": True} if WINDOWS else {}

# Wine does not tell another process's CPU time.
CPU_CLOCK = "clock=wall" if WINDOWS else "clock=cpu"

# What a class needs after `-each`, where there is no sandbox.
CLASS_KEYS = ("sandbox=off",) if WINDOWS else ()


def margin_for(arguments):
    """Windows charges a move the time that it waits for a CPU. So that a busy machine costs no
    game, a match that sets no time of its own gets a wide margin there."""
    sets_time = re.search(r"time|tc=|st=|(?i:config)|quick|help", " ".join(arguments))
    is_match = arguments[:1] == ["match"]
    return ["-each", "timemargin=60000"] if WINDOWS and is_match and not sets_time else []


def with_path(*folders, **variables):
    """An environment in which these folders come first on PATH."""
    return {**os.environ, **variables,
            "PATH": os.pathsep.join([*map(str, folders), os.environ["PATH"]])}


def write_launcher(path, command, note=""):
    """A program of this name that runs the command, and has the note as a comment."""
    if WINDOWS:
        path = path.with_name(f"{path.name}.bat")
        path.write_text(f"@rem {note}\n@{subprocess.list2cmdline(shlex.split(command))}\n")
    else:
        path.write_text(f"#!/bin/sh\n# {note}\nexec {command}\n")
        path.chmod(0o755)
    return path


def link_program(path, program):
    """Gives the program, which is named without its ending, another name."""
    if WINDOWS:
        shutil.copy(f"{program}.exe", path.with_suffix(".exe"))
    else:
        path.symlink_to(program)


def link_file(path, target):
    """Returns a name for the target. Wine has no symbolic links, so there it is the target's."""
    if WINDOWS:
        return target
    path.symlink_to(target)
    return path


def replace_open_file(path, new):
    """Windows lets a file that is open be written over, but not be replaced."""
    (shutil.copyfile if WINDOWS else os.replace)(new, path)


if WINDOWS:
    import ctypes
    from ctypes.wintypes import HANDLE
    import msvcrt

    kernel32 = ctypes.WinDLL("kernel32")
    kernel32.OpenProcess.restype = HANDLE

    # Ctrl-C goes to all on a console, and can be sent only from there.
    INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW}
    PRESS_CTRL_C = ("import ctypes, sys; k = ctypes.windll.kernel32; k.FreeConsole(); "
                    "k.AttachConsole(int(sys.argv[1])) and k.SetConsoleCtrlHandler(None, True) "
                    "and k.GenerateConsoleCtrlEvent(0, 0)")
    TERMINATED = 130
    SOCKETS_IN_C = "#include <winsock2.h>\n#define START_SOCKETS WSAStartup(2, &(WSADATA){0})"

    def interrupt(process):
        subprocess.run([sys.executable, "-S", "-c", PRESS_CTRL_C, str(process.pid)], check=True)

    terminate = interrupt

    def is_crash(status):
        return status == 3 or status >= 0xC0000000  # abort(), or an exception

    def is_running(note):
        """Takes PID@TIME, since a process that started later may have the same id."""
        pid, noted = note.split("@")
        may_wait_and_query, timed_out, unix_epoch = 0x101000, 0x102, 11644473600
        process = HANDLE(kernel32.OpenProcess(may_wait_and_query, False, int(pid)))
        started, *others = (ctypes.c_int64() for _ in range(4))
        kernel32.GetProcessTimes(process, *map(ctypes.byref, [started, *others]))
        running = kernel32.WaitForSingleObject(process, 0) == timed_out
        kernel32.CloseHandle(process)
        return running and started.value / 1e7 - unix_epoch < float(noted) + 0.02

    def own_cpus():
        own, every = ctypes.c_size_t(), ctypes.c_size_t()
        kernel32.GetProcessAffinityMask(HANDLE(-1), ctypes.byref(own), ctypes.byref(every))
        return [cpu for cpu in range(64) if own.value >> cpu & 1]

    def _change_lock(change, file, start, length):
        assert change(HANDLE(msvcrt.get_osfhandle(file.fileno())), *(
            ctypes.c_uint32(half) for number in (start, length) for half in (number, number >> 32)))

    def lock(file, start=1 << 62, length=1):
        """A lock keeps readers out too, so that of a whole file lies past its end."""
        _change_lock(kernel32.LockFile, file, start, length)

    lock_range = lock

    def shorten_lock(file, start, length, kept):
        _change_lock(kernel32.UnlockFile, file, start, length)
        lock(file, start, kept)

else:
    import fcntl
    import resource

    INTERRUPTIBLE = {}
    TERMINATED = 128 + signal.SIGTERM
    SOCKETS_IN_C = "#include <arpa/inet.h>\n#define START_SOCKETS"

    def interrupt(process):
        process.send_signal(signal.SIGINT)

    def terminate(process):
        process.send_signal(signal.SIGTERM)

    def is_crash(status):
        return -status in (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGFPE,
                           signal.SIGILL)

    def is_running(note):
        pid, _ = note.split("@")
        try:
            return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
        except OSError:
            return False

    def own_cpus():
        return sorted(os.sched_getaffinity(0))

    def limit_file_size(process, size):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, size))

    def limit_open_files(count):
        resource.setrlimit(resource.RLIMIT_NOFILE,
                           (count, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

    def lock(file):
        fcntl.flock(file, fcntl.LOCK_EX)

    def lock_range(file, start=0, length=0):
        fcntl.lockf(file, fcntl.LOCK_EX, length, start)

    def shorten_lock(file, start, length, kept):
        fcntl.lockf(file, fcntl.LOCK_UN, length - kept, start + kept)
