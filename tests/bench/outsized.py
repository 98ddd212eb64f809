#!/usr/bin/env python3
"""What it costs to open a small compressed file in which one part is repeated without measure."""

import gzip
import itertools
import struct
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measuring import PROGRAM, Cost, timed

Filler = Callable[[int], bytes]


def same(part: bytes) -> Filler:
    return lambda size: part * (size // len(part))


def numbered(part: bytes) -> Filler:
    """Falling numbers in place of `%07d`, which is the worst order for a sorted list."""
    return lambda size: b"".join(part % number for number in range(min(size // len(part % 0), 9_999_999), 0, -1))


def text(before: bytes, filler: Filler, after: bytes = b"") -> Filler:
    return lambda size: before + filler(size) + after


def field(number: int, value: bytes) -> bytes:
    length = [len(value) >> shift & 0x7F for shift in range(0, len(value).bit_length() or 1, 7)]
    return bytes([number << 3 | 2, *(part | 0x80 for part in length[:-1]), length[-1]]) + value


def record(data: bytes) -> bytes:
    def checksum(part: bytes) -> bytes:
        crc = 0xFFFFFFFF
        for byte, bit in itertools.product(part, range(8)):
            crc = crc >> 1 ^ 0x82F63B78 * ((crc ^ byte >> bit) & 1)
        crc ^= 0xFFFFFFFF
        return struct.pack("<I", (crc >> 15 | crc << 17) + 0xA282EAD8 & 0xFFFFFFFF)

    length = struct.pack("<Q", len(data))
    return length + checksum(length) + data + checksum(data)


ROW = b'{"name":"a","real_time":1,"time_unit":"ns"}'
CONTEXT = b'{"benchmarks":[' + ROW + b'],"context":{"num_cpus":1,'
ROWS = b'{"context":{"num_cpus":1},"benchmarks":['
RESULTS = b'{"entries":{"entry":[{"name":"a","wallTime":1}]},'
ENTRY = field(1, field(1, b"a") + b"\x19" + struct.pack("<d", 1))
TUNED = field(4, field(1, b"d") + field(2, b"h") + field(3, field(6, b"")))
HLO = b"version: 3 results { device: 'd' result { gemm {} } hlo: '"
LETTERS = same(b"a")

SHAPES: dict[str, Filler] = {
    "context numbers": text(CONTEXT + b'"x":[', same(b"0,"), b"0]}}"),
    "context keys": text(CONTEXT, numbered(b'"%07d":0,'), b'"x":0}}'),
    "context keys under a long one": text(CONTEXT + b'"' + b"k" * 100_000 + b'":{', numbered(b'"%07d":0,'), b'"":0}}}'),
    "context value": text(CONTEXT + b'"x":"', LETTERS, b'"}}'),
    "rows": text(ROWS, same(ROW + b","), ROW + b"]}"),
    "rows of one name": text(ROWS, numbered(b'{"name":"a","real_time":1,"family_index":1%07d},'), ROW + b"]}"),
    "rows of many names": text(ROWS, numbered(b'{"name":"%07d","real_time":1},'), ROW + b"]}"),
    "counters": text(ROWS + b"{", numbered(b'"%07d":0,'), ROW[1:] + b"]}"),
    "labels": text(ROWS, numbered(b'{"name":"a","real_time":1,"label":"%07d"},'), ROW + b"]}"),
    "reports": same(ROWS + ROW + b"]}\n"),
    "cut-off reports": same(ROWS + ROW + b",\n"),
    "name": text(ROWS + b'{"real_time":1,"name":"', LETTERS, b'"}]}'),
    "parts of a name": text(ROWS + b'{"real_time":1,"name":"', same(b"a/"), b'"}]}'),
    "PerfZero metrics": text(b'{"benchmark_result":{"name":"a","metrics":[', same(b'{"value":1},'), b"{}]}}"),
    "entries": same(ENTRY),
    "entries in JSON": text(b'{"entry":[{"name":"a","wallTime":1}', same(b",{}"), b"]}"),
    "entries in a log": same(b"entry { name: 'a' wall_time: 1 }\n"),
    "unknown fields": text(ENTRY, same(b"\x78\x01")),
    "unknown fields in JSON": text(RESULTS + b'"x":[', same(b"[],"), b"0]}"),
    "unknown fields in text": text(b"entries { entry { name: 'a' wall_time: 1 } }\n", same(b"x: 1\n")),
    "unknown enum names": text(b"entries { entry { name: 'a' } }\n", numbered(b"benchmark_type: X%07d\n")),
    "variables": text(RESULTS + b'"runConfiguration":{"envVars":{', numbered(b'"%07d":"",'), b'"x":""}}}'),
    "arguments": text(RESULTS + b'"runConfiguration":{"argument":[', same(b'"a",'), b'"a"]}}'),
    "records": same(record(ENTRY)),
    "foreign records": text(record(ENTRY), same(record(b""))),
    "autotune entries": text(b"\x08\x03", same(TUNED)),
    "empty autotune entries": text(b"\x08\x03" + TUNED, same(field(4, b""))),
    "autotune devices": text(b"version: 3\n", numbered(b"results { device: '%07d' hlo: 'h' result { gemm {} } }\n")),
    "autotune candidates": text(b"logs { fusion_name: 'f' ", same(b"results { gemm {} }\n"), b"}"),
    "autotune HLO": text(HLO, same(b"f32[1] dot(a), "), b"' }"),
    "autotune brackets": text(HLO, same(b"("), b"' }"),
    "tensor strings": text(b"\x08\x07" + field(2, b""), same(field(8, b""))),
    "tensor integers": lambda size: b"\x08\x09" + field(2, b"") + field(10, bytes(size)),
    "tensor axes": lambda size: b"\x08\x01" + field(2, same(field(2, b""))(size)),
    "a foreign line": LETTERS,
    "foreign lines": same(b"\n"),
    "foreign braces": same(b"{"),
    "foreign words": same(b"entry "),
    "a byte-order mark": text(b"\xef\xbb\xbf", LETTERS),
}


def opened(shape: str, megabytes: int) -> tuple[Cost, str]:
    """Under a cap of 2 GiB on memory."""
    command = ["tensor"] if shape.startswith("tensor") else ["autotune"] if "autotune" in shape else []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(gzip.compress(SHAPES[shape](megabytes * 10**6), 1))
        limits = ["prlimit", f"--data={2 << 30}", "timeout", "60"]
        cost, ended = timed([*limits, PROGRAM, *command, "show", "file"], folder)
    if b"not enough memory" in ended.stderr:
        return cost, "OUT OF MEMORY"
    return cost, {0: "read", 2: "refused"}.get(ended.returncode, f"STATUS {ended.returncode}")


def main() -> None:
    costs = []
    for shape, megabytes in itertools.product(sys.argv[1:] or SHAPES, (3, 30, 300)):
        cost, outcome = opened(shape, megabytes)
        costs.append(cost)
        print(f"{shape}, {megabytes} MB: {outcome} in {cost.seconds:.1f} s and {cost.peak_bytes >> 20} MiB")
    print(f"At worst: {max(cost.seconds for cost in costs):.1f} s, {max(cost.peak_bytes for cost in costs) >> 20} MiB")


if __name__ == "__main__":
    main()
