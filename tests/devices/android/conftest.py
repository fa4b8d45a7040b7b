import pytest

from bot.practice.settings import Settings
from tests.adb import Adb
from tests.phone import StandIn
from tests.screen import need

GAME = Settings(rows=4, cols=6, kinds=6, pitch=(44, 44))


@pytest.fixture(scope="module")
def adb_server(tmp_path_factory):
    need("adb")
    server = Adb(tmp_path_factory.mktemp("adb"))
    yield server
    server.close()


@pytest.fixture
def adb(adb_server, monkeypatch):
    """A real server with no device, and no screen to fall back on."""
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(adb_server.port))
    monkeypatch.delenv("DISPLAY", raising=False)
    yield adb_server
    adb_server.run("disconnect")


@pytest.fixture
def new_phone(adb):
    phones = []

    def make(settings=GAME, connected=True, **attributes):
        phones.append(phone := StandIn(settings))
        vars(phone).update(attributes)
        if connected:
            adb.run("connect", phone.serial)
        return phone

    yield make
    for phone in phones:
        phone.unplug()
