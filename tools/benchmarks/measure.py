"""Run the command in the arguments, and print its time, CPU time and peak memory as JSON."""

import json
import resource
import subprocess
import sys
import time

start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
seconds = time.perf_counter() - start
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"Seconds": seconds, "CPU": used.ru_utime + used.ru_stime, "PeakBytes": peak}))
sys.exit(status)
