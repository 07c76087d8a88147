"""Training `master`'s networks: `python -m benchmarks.bots.training`."""

import os

# The matrices are small, so more threads would be slower, and would add up in another order.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
