import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, card
from tests.services import Nginx


@pytest.mark.parametrize(("without", "status"), [("^$", "2 at the table"), ("Upgrade", "short delay")])
def test_play_behind_nginx_with_tls_by_socket_or_by_polling(serve, window, without, status):
    nginx = Nginx()
    with nginx.before(serve("--demo", INKHORN_URL=nginx.url()), without):
        signe, nils = window(ignore_https_errors=True), window(ignore_https_errors=True)
        for page, name in ((signe, "Play as Signe"), (nils, "Play as Nils")):
            page.goto(nginx.url())
            button(page, name).click()
            page.wait_for_url("**/c/**")
        expect(nils.locator("#connection")).to_contain_text(status)
        button(signe, "Roll Stealth").click()
        expect(card(nils, "Stealth")).to_be_attached()
        assert {cookie["secure"] for cookie in signe.context.cookies()} == {True}
