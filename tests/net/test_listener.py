import asyncio
import socket

from zv.net.listener import Listener
from zv.store.certificate import make_certificate
from zv.store.layout import certificate_path


async def test_closing_just_as_someone_connects_logs_no_fault(tmp_path, caplog):
    make_certificate(tmp_path)
    listener = Listener(None, certificate_path(tmp_path), 1)
    port = listener.open("127.0.0.1", 0)
    await asyncio.sleep(0)
    with socket.create_connection(("127.0.0.1", port)):
        await asyncio.sleep(0)  # the loop has seen the connection, and comes to it after this task
        await listener.close()
    assert caplog.text == ""
