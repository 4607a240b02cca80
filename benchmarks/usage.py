"""`python -m benchmarks.usage COMMAND...` runs a command and prints its CPU seconds and peak bytes.

A child's peak memory starts at its parent's, so a process as small as this one has to be the parent.
"""

import os
import resource
import subprocess
import sys

if __name__ == "__main__":
    if sys.platform == "linux":  # Commands that run together share one core, and so one speed.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    sys.exit(status)
