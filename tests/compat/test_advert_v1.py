"""What a host of the first release announces stays readable. The file holds its TXT values in hex."""

import json
from pathlib import Path

from zv.net.advert import read_advert, service_name


def test_an_advert_of_version_1_is_understood():
    stored = json.loads((Path(__file__).parent / "v1" / "advert.json").read_bytes())
    host = read_advert({key.encode(): bytes.fromhex(value) for key, value in stored.items()}, 7878)
    assert service_name(host.fingerprint) == "zv-3f3f3f3f3f3f3f3f._zegenvloek._tcp.local."
    assert (host.name, str(host.addresses[0]), host.closed) == ("laptop", "192.168.1.20", False)
    assert [(table.id, table.rules.joker, table.players) for table in host.tables] == [
        ("abcde", "each", ("Anna", "Zoë"))
    ]
