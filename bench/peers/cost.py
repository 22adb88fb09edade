"""Runs a command, then prints what its whole process tree cost, as JSON on the last line of stderr.

    python3 cost.py ENVIRONMENT_AS_JSON PROGRAM [ARGUMENT...]

The harness cannot measure this itself. A parent is told only of the descendants that were waited for, and a child's
peak memory starts from that of the process that spawned it.
"""

import ctypes
import json
import os
import signal
import sys
import time

PR_SET_CHILD_SUBREAPER = 36
ORPHAN_SECONDS = 30

if sys.platform == "linux" and ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
    sys.exit("Cannot adopt the command's orphans, so their CPU time would be missed")

environment, *command = sys.argv[1:]
started = time.perf_counter()
child = os.posix_spawn(command[0], command, json.loads(environment), setsigdef=[signal.SIGPIPE, signal.SIGXFSZ])
_, status, usage = os.wait4(child, 0)
wall = time.perf_counter() - started

usages = [usage]
signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"It left a process running for over {ORPHAN_SECONDS} s"))
signal.alarm(ORPHAN_SECONDS)
try:
    while True:
        usages.append(os.wait4(-1, 0)[2])
except ChildProcessError:
    pass

cost = {
    "wallSeconds": wall,
    "cpuSeconds": sum(each.ru_utime + each.ru_stime for each in usages),
    "peakMb": max(each.ru_maxrss for each in usages) * (1 if sys.platform == "darwin" else 1024) / 1e6,
}
if os.path.exists("/proc/self/io"):
    # It includes the children that were waited for, and this process has written nothing itself.
    with open("/proc/self/io") as lines:
        counts = dict(line.split(": ") for line in lines)
    cost["writtenMb"] = max(int(counts["wchar"]), int(counts["write_bytes"])) / 1e6
print("\n" + json.dumps(cost), file=sys.stderr)
sys.exit(0 if status == 0 else 1)
