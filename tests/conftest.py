import os
import shutil
from functools import partial
from types import SimpleNamespace

import pytest
from hypothesis import settings

from campaigns.models import Role
from sheets import cast
from story import preparing, running
from table.game import GAMES
from tests.factories import CampaignFactory, VaesenSheetFactory, seat
from tests.server import Server, servers

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and (skipped := reporter.stats.get("skipped")):
        reporter.write_line("")
        reporter.write_sep("!", f"{len(skipped)} TESTS WERE SKIPPED", red=True, bold=True)
        for report in skipped:
            reporter.write_line(report.nodeid, red=True)
        if os.environ.get("CI"):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def game():
    return "vaesen"


@pytest.fixture
def campaign(db, game):
    return CampaignFactory(game=game)


@pytest.fixture
def gm(campaign):
    return seat(campaign, "Gunnel", Role.GM)


@pytest.fixture
def player(campaign):
    return seat(campaign, "Petra")


@pytest.fixture
def friend(campaign):
    return seat(campaign, "Folke")


@pytest.fixture
def signe(player):
    return VaesenSheetFactory(campaign=player.campaign, player=player.user, name="Signe Dahl", agility=2)


@pytest.fixture
def nils(friend):
    return VaesenSheetFactory(campaign=friend.campaign, player=friend.user, name="Nils Öberg")


@pytest.fixture(scope="session")
def prepared_data(tmp_path_factory):
    """A data folder after its first start, which servers copy in order to start quickly."""
    folder = tmp_path_factory.mktemp("data")
    for args in ([], ["--demo"]):
        Server(folder, *args).start().stop()
    return folder


@pytest.fixture
def serve(prepared_data, tmp_path):
    with servers() as start:
        yield partial(start, shutil.copytree(prepared_data, tmp_path / "data"))


@pytest.fixture
def demo(serve):
    return serve("--demo")


@pytest.fixture
def mill(gm):
    """A mystery that is under way, at its first place."""
    mystery = preparing.add_mystery(gm, "The mill")
    loft, weir = (preparing.add_page(gm, mystery.pk, "place", name) for name in ("The loft", "The weir"))
    miller = cast.create_npc(gm, GAMES[gm.campaign.game].sheet, "The miller")
    preparing.add_part(gm, loft.pk, miller)
    flour, ledger, lie, oar = (
        preparing.add_page(gm, mystery.pk, "clue", name, f"About {name}.")
        for name in ("Flour", "Ledger", "A lie", "Oar")
    )
    preparing.lay_clue(gm, flour.pk, loft)
    preparing.lay_clue(gm, ledger.pk, loft, "investigation")
    preparing.mark_central(gm, ledger.pk, True)
    preparing.lay_clue(gm, lie.pk, miller, "observation")
    preparing.lay_clue(gm, oar.pk, weir)
    running.start(gm, mystery.pk, lambda change: None)
    return SimpleNamespace(**{name: value for name, value in locals().items() if name != "gm"})
