"""The wire conversation in `v1/conversation.jsonl`: a line for each message, as it crossed the link of a client."""

import json
from pathlib import Path

V1 = Path(__file__).parent / "v1"


def recorded():
    """Each line has `from` (`client` or `host`), the `link` that it crossed, and the `message`."""
    return [json.loads(line) for line in (V1 / "conversation.jsonl").read_text(encoding="utf-8").splitlines()]
