"""Forms outside a campaign, each sent twice."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts import first_run
from accounts.models import User
from campaigns import members
from campaigns.models import Campaign, Member
from tests.browser.evening import first_run_link
from tests.helpers import text
from tests.table.test_membership import ACCOUNT
from tests.transfer.test_export import exported


@pytest.fixture
def owner(client, db):
    client.force_login(User.objects.create_superuser("Olle"))
    return client


def test_a_second_join_whose_first_reply_was_dropped_signs_in(gm):
    link = f"/join/{members.invite(gm).token}/"
    Client().post(link, ACCOUNT)
    assert "Who will you play?" in text(Client().post(link, ACCOUNT, follow=True))
    assert Member.objects.count() == 2


def test_a_second_join_with_the_token_from_before_signing_in_is_no_error(gm):
    browser, link = Client(enforce_csrf_checks=True), f"/join/{members.invite(gm).token}/"
    browser.get(link)
    form = ACCOUNT | {"csrfmiddlewaretoken": browser.cookies["inkhorn_csrf"].value}
    browser.post(link, form)
    assert "Join as Åsa Lind" in text(browser.post(link, form, follow=True))


def test_a_second_first_run_signs_in_and_makes_no_second_owner(db):
    link = first_run.new_path()
    Client().post(link, ACCOUNT)
    assert "Start a campaign" in text(Client().post(link, ACCOUNT, follow=True))
    assert Client().post(link, ACCOUNT | {"username": "Another"}).status_code == 404
    assert User.objects.count() == 1


def test_a_second_start_lands_in_the_first_campaign(owner):
    replies = [owner.post("/", {"name": "The Mill", "game": "knack", "key": "k"}) for _tap in range(2)]
    assert replies[0].url == replies[1].url
    assert Campaign.objects.count() == 1


def test_a_second_import_lands_in_the_first_copy(owner, gm):
    content = exported(gm).encode()
    replies = [owner.post("/import/", {"files": SimpleUploadedFile("a.json", content), "key": "k"}) for _ in range(2)]
    assert replies[0].url == replies[1].url
    assert Campaign.objects.count() == 2


def send_together(link, form):
    def send(_tap):
        with httpx.Client(follow_redirects=True, cookies={"inkhorn_csrf": "a" * 32}, timeout=30) as browser:
            reply = browser.post(link, data=form | {"csrfmiddlewaretoken": "a" * 32})
            return reply, browser.cookies

    with ThreadPoolExecutor(2) as taps:
        return list(taps.map(send, range(2)))


def test_two_taps_at_the_same_moment_both_end_signed_in(serve):
    server = serve()
    (first, _cookies), (second, cookies) = send_together(first_run_link(server), ACCOUNT)
    assert ["Start a campaign" in reply.text for reply in (first, second)] == [True, True]
    session = {"inkhorn_session": cookies["inkhorn_session"], "inkhorn_csrf": "a" * 32}
    with httpx.Client(base_url=server.url, cookies=session) as gm:
        gm.post("/", data={"name": "The Mill", "game": "vaesen", "csrfmiddlewaretoken": "a" * 32})
        token = gm.get("/c/1/invites/").text.split("/join/")[1].split("/")[0]
    for reply, _cookies in send_together(f"{server.url}/join/{token}/", ACCOUNT | {"username": "Bo"}):
        assert "Who will you play?" in reply.text
