import pytest

from zv.game.refusal import Refusal
from zv.host.core.options import HostOptions
from zv.host.server.host import Host


@pytest.mark.parametrize("text", ["", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"])
async def test_a_damaged_certificate_is_not_replaced(tmp_path, text):
    (tmp_path / "host.pem").write_text(text)
    with pytest.raises(Refusal, match="certificate_damaged"):
        await Host(HostOptions(tmp_path, bind="127.0.0.1", port=0)).start()
    assert (tmp_path / "host.pem").read_text() == text
