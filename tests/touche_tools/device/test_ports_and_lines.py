import base64
import errno
import os
from binascii import crc32
from types import SimpleNamespace

import pytest
from serial import SerialException
from serial.tools import list_ports

from tests.bench import usb_port
from touche.codec.cbor import encode
from touche_tools.device import lines, ports
from touche_tools.device.badge import UsbBadge
from touche_tools.device.ports import Port, explain_refusal, find_ports, the_port
from touche_tools.errors import UserError


def test_ports_are_found_by_usb_id_and_once_each(monkeypatch):
    listed = [
        usb_port("COM1", None, None),
        usb_port("COM4", 0x2341, 0x0043),
        usb_port("COM7", 0x303A, 0x1001),
        usb_port("/dev/cu.wchusbserial5", 0x1A86, 0x55D4, "20-1"),
        usb_port("/dev/cu.usbserial-5", 0x1A86, 0x55D4, "20-1"),
    ]
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    monkeypatch.setattr(ports, "sys", SimpleNamespace(platform="darwin"))
    assert list(find_ports()) == ["/dev/cu.usbserial-5", "COM7"]
    with pytest.raises(UserError, match="Several boards"):
        the_port(None)


def test_boards_that_share_a_location_on_windows_are_both_found(monkeypatch):
    listed = [usb_port("COM3", location="1-2"), usb_port("COM4", location="1-2")]
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    monkeypatch.setattr(ports, "sys", SimpleNamespace(platform="win32"))
    assert list(find_ports()) == ["COM3", "COM4"]


@pytest.mark.skipif(os.name != "posix", reason="needs a pty")
def test_a_busy_port_a_missing_one_and_a_plain_file(tmp_path):
    near, far = os.openpty()
    with Port(os.ttyname(far)) as port, pytest.raises(UserError, match="is busy"):
        Port(port.name)
    os.close(far)
    os.close(near)
    with pytest.raises(UserError, match="There is no port"):
        Port(str(tmp_path / "port"))
    (tmp_path / "port").touch()
    with pytest.raises(UserError, match="does not open as a serial port"):
        Port(str(tmp_path / "port"))


@pytest.mark.parametrize(
    ("error", "cure"),
    [
        (SerialException(errno.EACCES, "could not open port: Permission denied"), "dialout"),
        (SerialException("could not open port 'COM3': PermissionError(13, 'Отказано')"), "Close"),
        (SerialException("could not open port 'COM3': FileNotFoundError(2, 'Нет')"), "Plug"),
    ],
)
def test_each_systems_refusal_has_its_cure(error, cure):
    assert cure in str(explain_refusal("COM3", error))


def reply(tag, value, damage=0):
    body = encode(value)
    return b"touche %s ok %s\r\n" % (
        tag,
        base64.b64encode(body + (crc32(body) ^ damage).to_bytes(4)),
    )


class ScriptedPort:
    """Gives one answer for each request, a few bytes at a time."""

    name = "COM3"

    def __init__(self, *answers):
        self.answers, self._waiting = list(answers), b""

    def write(self, request):
        self._waiting += self.answers.pop(0)(request.split()[1]) if self.answers else b""

    def read(self):
        data, self._waiting = self._waiting[:7], self._waiting[7:]
        return data


def test_silence_noise_stale_replies_and_bad_checksums_are_outlasted(monkeypatch):
    monkeypatch.setattr(lines, "_HELLO_RETRY_S", 0.01)
    port = ScriptedPort(
        lambda tag: b"",
        lambda tag: b"rst:0x1\xff\r\n" + reply(b"earlier", "stale"),
        lambda tag: reply(tag, "damaged", damage=1),
        lambda tag: b"half a line " + reply(tag, "whole"),
    )
    assert lines.ask(port, "hello", patience_s=60) == "whole"


def test_a_board_in_its_bootloader_is_named_as_such(monkeypatch):
    ticks = iter(range(1000))
    port = ScriptedPort(lambda tag: b"boot:0x3 (DOWNLOAD_BOOT)\r\nwaiting for download\r\n")
    monkeypatch.setattr(lines, "time", type("Clock", (), {"monotonic": lambda: next(ticks)}))
    with pytest.raises(lines.Silent, match="COM3 is in its bootloader"):
        lines.ask(port, "hello", patience_s=20)


def test_a_newer_protocol_is_refused():
    with pytest.raises(UserError, match="newer firmware"):
        UsbBadge(ScriptedPort(lambda tag: reply(tag, {"protocol": 2})), patience_s=60)
