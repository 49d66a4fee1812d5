"""`python -m zv.web.tether PID ARGUMENT…` runs `zv ARGUMENT…` for a browser guest, for as long as its host lives."""

import os
import runpy
import shutil
import sys
import threading
import time


def _follow(host: int) -> None:
    """A host that is killed cannot clean up, so each of its guests' apps does that itself."""
    while os.getppid() == host:
        time.sleep(1)
    shutil.rmtree(os.environ["ZV_HOME"], ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    host = int(sys.argv.pop(1))
    if os.name == "posix":  # On Windows the id of a parent outlives it.
        threading.Thread(target=_follow, args=(host,), daemon=True).start()
    runpy.run_module("zv", run_name="__main__")
