"""Run by the benchmark in a Python that has gridturn: prints the CPU seconds of `count_moves`.

usage: python_counts.py QUERIES TYPE
"""

import importlib
import statistics
import sys
import time

# Only the Python that runs this has these two.
gridturn = importlib.import_module("gridturn")
numpy = importlib.import_module("numpy")

pairs = numpy.loadtxt(sys.argv[1], dtype=sys.argv[2], skiprows=1).reshape(-1, 2, 3, 3)
starts = pairs[:, 0].copy()
targets = pairs[:, 1].copy()
seconds = []
for _ in range(9):
    began = time.process_time()
    gridturn.count_moves(starts, targets, jobs=1, puzzle="rotation")
    seconds.append(time.process_time() - began)
print(statistics.median(seconds))
