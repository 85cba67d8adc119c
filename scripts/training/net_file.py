"""Reads and writes a net's file. engines/core/nn/net_file.c is the engine's reader."""
import struct
import zlib

import numpy as np
from numpy.typing import NDArray

MAGIC, FORMAT = b"Plywood net\0", 1
HEADER = struct.Struct("<12sII")  # magic, format, checksum of all that follows
DESIGN = struct.Struct("32s")
TENSOR = struct.Struct("<32s4H")  # name, bytes to a number, shape

# A name, and an array of 8-bit or 16-bit integers in three dimensions.
Tensor = tuple[str, NDArray[np.int16]]


def pack(design: str, tensors: list[Tensor]) -> bytes:
    body = DESIGN.pack(design.encode())
    for name, numbers in tensors:
        body += TENSOR.pack(name.encode(), numbers.itemsize, *numbers.shape) + numbers.tobytes()
        body += bytes(-len(body) % 4)
    return HEADER.pack(MAGIC, FORMAT, zlib.crc32(body)) + body


def unpack(data: bytes) -> list[Tensor]:
    """The engine has checked the file."""
    body, tensors, offset = data[HEADER.size:], [], DESIGN.size
    while offset < len(body):
        name, width, *shape = TENSOR.unpack_from(body, offset)
        offset += TENSOR.size
        numbers = np.frombuffer(body, f"<i{width}", int(np.prod(shape)), offset)
        tensors.append((name.rstrip(b"\0").decode(), numbers.reshape(shape)))
        offset += numbers.nbytes + -numbers.nbytes % 4
    return tensors
