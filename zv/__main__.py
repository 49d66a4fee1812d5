"""`python -m zv` is the same as `zv`."""

from zv.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
