"""A pseudo-terminal. Only POSIX has one, but Wine makes a Windows console of it."""
import os
import re
import select

from harness import PATIENCE, wait_until
from system import WINDOWS

if not WINDOWS:
    import fcntl
    import termios

UNDER_WINE = "PLYWOOD_UNDER_WINE" in os.environ
END_OF_INPUT = "quit\r" if UNDER_WINE else "\004"  # Ctrl-Z never reaches Wine's console


class Terminal:
    """A program gets the descriptor `theirs`."""

    def __init__(self, case):
        self.ours, self.theirs = os.openpty()
        case.addCleanup(os.close, self.ours)
        case.addCleanup(os.close, self.theirs)
        self.usual_mode = self.mode()

    def mode(self):
        return termios.tcgetattr(self.theirs)

    def adopt(self):
        """In a new session, makes it the controlling terminal."""
        fcntl.ioctl(self.theirs, termios.TIOCSCTTY, 0)

    def type(self, keys):
        if UNDER_WINE:  # which takes over the terminal only when the program first reads
            wait_until(lambda: self.mode() != self.usual_mode)
        os.write(self.ours, keys.encode())

    def until(self, text):
        """What it shows next, as far as that text, without the codes that Wine adds."""
        seen = shown = b""
        while text.encode() not in shown:
            assert select.select([self.ours], [], [], PATIENCE)[0], shown
            shown = seen = seen + os.read(self.ours, 4096)
            if UNDER_WINE:
                shown = re.sub(rb"\033\[\?25[hl]|\r(?=\r)", b"", seen)
                shown = shown.replace(b"\033[K\033[1C", b" ")
        return shown.decode(errors="replace")
