"""`python -m zv.web.tether PID ARGUMENT…` runs `zv ARGUMENT…` for a browser guest, for as long as its host lives.

A host that is killed cannot clean up, so each of its guests' apps then removes its own folder, and ends.
"""

import os
import runpy
import shutil
import sys
import threading
import time


def _follow(host: int) -> None:
    while os.getppid() == host:
        time.sleep(1)
    shutil.rmtree(os.environ["ZV_HOME"], ignore_errors=True)
    os._exit(1)


def main() -> None:
    host = int(sys.argv.pop(1))
    if os.name == "posix":  # On Windows the id of a parent outlives it.
        threading.Thread(target=_follow, args=(host,), daemon=True).start()
    try:
        runpy.run_module("zv", run_name="__main__")
    finally:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # A host that lives sees the pipe close, and kills this process.
        if os.name == "posix":
            _follow(host)


if __name__ == "__main__":
    main()
