import hmac as standard_hmac
import subprocess

import pytest

from touche.link.crypto import hmac, is_signed, official_key, revokes, sign
from touche_tools.game.keys import RootKey
from touche_tools.paths import FIRMWARE
from touche_tools.sim.interpreter import find_micropython

ROOT = RootKey(b"r" * 32)
ORDER = ["kill", 1]


@pytest.mark.parametrize("key_bytes", [0, 16, 64, 65, 131])
def test_hmac_agrees_with_the_standard_library(key_bytes):
    key = bytes(range(key_bytes))
    assert hmac(key, b"message") == standard_hmac.digest(key, b"message", "sha256")


def test_published_vectors_on_micropython():
    """RFC 4231, cases 2 and 6; NIST SP 800-38A, F.2.1."""
    program = """
from cryptolib import aes
from touche.link.crypto import hmac
print(hmac(b"Jefe", b"what do ya want for nothing?").hex())
print(hmac(b"\\xaa" * 131, b"Test Using Larger Than Block-Size Key - Hash Key First").hex())
cipher = aes(bytes.fromhex("2b7e151628aed2a6abf7158809cf4f3c"), 2, bytes(range(16)))
print(cipher.encrypt(bytes.fromhex("6bc1bee22e409f96e93d7e117393172a")).hex())
"""
    environment = {"MICROPYPATH": f"{FIRMWARE}:{FIRMWARE / 'lib'}"}
    output = subprocess.check_output(
        [find_micropython(), "-c", program], env=environment, text=True
    )
    assert output.split() == [
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
        "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54",
        "7649abac8119b246cee98e9b12e9197d",
    ]


def test_a_masters_tag_holds_for_one_badge_one_identity_and_one_order():
    tag = sign(ROOT.for_official("master", 3, [1, 2])[1], ORDER)
    assert is_signed(ROOT.for_badge(1), "master", 3, ORDER, tag)
    assert not is_signed(ROOT.for_badge(2), "master", 3, ORDER, tag)
    assert not is_signed(ROOT.for_badge(1), "master", 4, ORDER, tag)
    assert not is_signed(ROOT.for_badge(1), "master", 3, ["kill", 2], tag)
    assert not is_signed(RootKey(b"another game").for_badge(1), "master", 3, ORDER, tag)


def test_no_key_on_a_players_or_an_organisers_badge_rules_another_badge():
    stolen = [*ROOT.for_badge(2).values(), *ROOT.for_official("witness", 3, [1, 2]).values()]
    for key in stolen + [official_key(each, "master", 3) for each in stolen]:
        assert not is_signed(ROOT.for_badge(1), "master", 3, ORDER, sign(key, ORDER))


def test_only_the_root_can_revoke_and_only_whom_it_names():
    keys = ROOT.for_badge(1)
    official, token = ROOT.revocation(3)
    assert revokes(keys, official, token)
    assert not any(revokes(keys, other, token) for other in (-1, 2, 64, 1000))
    assert not any(revokes(keys, 3, guess) for guess in keys.values())
