#!/usr/bin/python3
"""Time `benchlens tensor diff` on two 100 MB float tensors against protobuf and NumPy, and check its answers.

Needs python3-numpy and python3-protobuf.
"""

import importlib
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import PROGRAM, ROOT, measure

SHAPE = (5000, 5000)
BASELINE = """
import sys, numpy, tensor_pb2
a, b = (numpy.frombuffer(tensor_pb2.TensorProto.FromString(open(p, "rb").read()).tensor_content, "<f4")
        for p in sys.argv[1:])
print(numpy.count_nonzero(~numpy.isclose(a, b, equal_nan=True)), numpy.abs(a - b).max())
"""


def main() -> None:
    numpy = importlib.import_module("numpy")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["protoc", f"--python_out={folder}", f"-I{ROOT / 'proto'}", "tensor.proto"], check=True)
        sys.path.insert(0, folder)
        schema = importlib.import_module("tensor_pb2")
        dice = numpy.random.default_rng(1)
        b = dice.standard_normal(SHAPE, "f4")
        a = b * (1 + 4e-6 * dice.standard_normal(SHAPE, "f4"))
        paths = [Path(folder, name) for name in "ab"]
        for path, values in zip(paths, (a, b)):
            shape = {"dim": [{"size": size} for size in SHAPE]}
            message = schema.TensorProto(dtype="DT_FLOAT", tensor_shape=shape, tensor_content=values.tobytes())
            path.write_bytes(message.SerializeToString())

        ours = [PROGRAM, "tensor", "diff", *map(str, paths), "--format", "json"]
        theirs = [sys.executable, "-c", BASELINE, *map(str, paths)]
        found = json.loads(subprocess.run(ours, capture_output=True, check=True).stdout)
        assert found["outside"] == numpy.count_nonzero(~numpy.isclose(a.astype("f8"), b.astype("f8")))
        assert found["max_abs_error"] == numpy.abs(a.astype("f8") - b).max()
        assert found["max_ulp_error"] == numpy.testing.assert_array_max_ulp(a, b, 10**6).max()
        pairs = [(measure(ours), measure(theirs, folder)) for _ in range(7)]
        size = sum(path.stat().st_size for path in paths)
    own, baseline = (statistics.median(each.seconds for each in side) for side in zip(*pairs))
    print(f"tensor diff: {own:.2f} s against {baseline:.2f} s, ratio {own / baseline:.2f} (target 1)")
    print(f"  memory: {pairs[0][0].peak_bytes / size:.2f} times the files (target 1.5);", end=" ")
    print(f"the baseline takes {pairs[0][1].peak_bytes / size:.2f}")


if __name__ == "__main__":
    main()
