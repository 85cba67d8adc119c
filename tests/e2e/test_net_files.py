"""The built-in nets, and the option EvalFile: a good net is used, and any other file is refused."""
import random
import re
import struct
import zlib

from harness import BIN, ROOT, Case, after, ask
from system import EXE

NET = (ROOT / "engines/hex/nn/hex.net").read_bytes()
HEAD = 20  # the checksum covers all that follows
SEARCH = ["position startpos moves c2", "go nodes 30"]


def sealed(body):
    return NET[:HEAD - 4] + struct.pack("<I", zlib.crc32(body)) + body


def searches(lines):
    return [re.sub(r" (nps|time) \d+", "", line) for line in after("info depth", lines)]


class BuiltIn(Case):
    def test_an_engine_holds_each_of_its_nets_once(self):
        for game in ("kalah", "clobber", "gobblet", "hex"):
            program = (BIN / f"ply-{game}{EXE}").read_bytes()
            nets = (ROOT / "engines" / game / "nn").glob("*.net")
            self.assertEqual({program.count(net.read_bytes()) for net in nets}, {1}, game)


class EvalFile(Case):
    def load(self, content):
        return f"setoption name EvalFile value {self.write('my net', content)}"

    def test_another_net_plays_until_the_option_is_emptied(self):
        stem = 32 + 40  # the first filters follow the design's name and their own header
        blind = sealed(NET[HEAD:HEAD + stem] + bytes(2000) + NET[HEAD + stem + 2000:])
        built_in, other, again = searches(ask(
            "hex", *SEARCH, self.load(blind), *SEARCH, "setoption name EvalFile value", *SEARCH))
        self.assertNotEqual(built_in, other)
        self.assertEqual(built_in, again)

    def test_one_weight_changes_the_signature_of_bench(self):
        other = sealed(NET[HEAD:500] + bytes([NET[500] ^ 1]) + NET[501:])
        built_in, changed = after("Signature:", ask("hex", "bench", self.load(other), "bench"))
        self.assertNotEqual(built_in, changed)

    def test_a_bad_file_is_refused_and_the_net_stays(self):
        expected = searches(ask("hex", *SEARCH))
        for content, cause in (
                (b"", "not a Plywood net"), (b"[options]\n" * 20, "not a Plywood net"),
                (NET[:-100], "checksum"),
                (NET[:500] + bytes([NET[500] ^ 1]) + NET[501:], "checksum"),
                (NET[:12] + b"\2" + NET[13:], "format 2"),
                (sealed(b"go!" + NET[HEAD + 3:]), "a net for 'go! resnet 1'"),
                (sealed(NET[HEAD:9000]), "wrong shape"), (sealed(NET[HEAD:HEAD + 32]), "missing")):
            lines = ask("hex", self.load(content), *SEARCH, status=1)
            self.assertIn(cause, lines[0])
            self.assertEqual(searches(lines), expected)
        for path, cause in ((self.folder, "ordinary file"), (self.folder / "no", "No such file")):
            self.assertIn(cause, ask("hex", f"setoption name EvalFile value {path}", status=1)[0])

    def test_no_tensor_header_can_crash_the_engine(self):
        chance = random.Random(1)
        names = rb"(stem|first|second|biases|pooling|policy|hidden|value)\0{20}"
        headers = [found.start() + 32 - HEAD for found in re.finditer(names, NET)]
        commands = []
        for i in range(40):
            body = bytearray(NET[HEAD:])
            struct.pack_into("<H", body, chance.choice(headers) + 2 * chance.randrange(4),
                             chance.choice([0, 3, 80, 144, 65535]))
            commands.append(f"setoption name EvalFile value {self.write(str(i), sealed(body))}")
        lines = ask("hex", *commands, *SEARCH, status=1)
        self.assertEqual(len(after("info string error", lines)), len(commands))
