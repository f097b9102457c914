"""A fight in which each player's page is closed until it is called, on a server that is not the demo."""

import json
import re
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, confirm, look_over
from tests.browser.test_fights import turn_of
from tests.server import environment, servers
from tests.stand_in import WEBHOOK, Phone, eventually, stand_in

# The browser's own push service is not to be reached, so the subscription is the stand-in's. The rest is real.
SUBSCRIBE = """
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });
Notification.requestPermission = async () => "granted";
"""
HIDE = """value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


@pytest.fixture
def apart(prepared_data, tmp_path, window):
    data = shutil.copytree(prepared_data, tmp_path / "data")
    env = environment(data, DJANGO_SETTINGS_MODULE="inkhorn.settings")
    sessions = json.loads(subprocess.check_output([sys.executable, "-m", "tests.hosting.seed"], env=env))["sessions"]
    with stand_in() as service, servers() as start:
        server = start(data, **service.settings)

        def sign_in(name, *size):
            page = window(*size)
            page.context.add_cookies([{"name": "inkhorn_session", "value": sessions[name], "url": server.url}])
            page.context.add_init_script(COUNT_BUZZES)
            page.goto(server.url)
            return page

        yield SimpleNamespace(service=service, server=server, sign_in=sign_in)


class Away:
    """A player who turns notifications on, and puts the phone down."""

    def __init__(self, apart, name):
        self.apart, self.phone, self.heard = apart, Phone(), 0
        page = apart.sign_in(name)
        self.context = page.context
        page.add_init_script(SUBSCRIBE % json.dumps({"endpoint": self.phone.endpoint, "keys": self.phone.keys}))
        page.get_by_role("link", name="Sound and notifications").click()
        expect(button(page, "Turn notifications on")).to_be_enabled()
        look_over(page)
        button(page, "Turn notifications on").click()
        expect(button(page, "Turn notifications off")).to_be_visible()
        page.close()

    def called(self, words):
        def news():
            return [each for each in self.phone.received(self.apart.service)[self.heard :] if words in each["body"]]

        address = eventually(news)[0]["address"]
        self.heard = len(self.phone.received(self.apart.service))
        page = self.context.new_page()
        page.goto(f"{self.apart.server.url}{address}")
        return page


def test_a_fight_with_every_phone_put_down(apart):
    nils, signe = Away(apart, "nils"), Away(apart, "signe")
    gm = apart.sign_in("vaesen", DESKTOP)
    gm.goto(f"{apart.server.url}/c/1/settings/")
    gm.get_by_label("The webhook’s address").fill(WEBHOOK)
    button(gm, "Connect").click()
    expect(gm.get_by_text("A channel is connected.")).to_be_visible()
    gm.get_by_role("link", name="GM’s screen").click()
    expect(gm.locator("#here")).to_contain_text("Away, and needed: Nils’s player.")

    page = nils.called("Your turn")
    expect(gm.locator("#here")).to_contain_text("Here: Nils’s player.")
    page.evaluate(HIDE, True)
    expect(gm.locator("#here")).to_contain_text("Away, and needed: Nils’s player.")
    page.evaluate(HIDE, False)
    button(page, "End my turn").click()
    turn_of(gm, "Smuggler 1")
    page.close()

    gm.keyboard.press("a")
    confirm(gm, "Signe Dahl")
    eventually(lambda: any("attacks Signe" in message for message in apart.service.messages))
    apart.server.stop(signal.SIGTERM)
    apart.server.start()
    page = signe.called("Signe: Dodge")
    expect(page).to_have_title(re.compile(r"\(\d\) Signe: Dodge"))
    button(page, "Dodge").click()
    eventually(lambda: any("Signe · Agility" in message for message in apart.service.messages))
    assert sum("attacks Signe" in message for message in apart.service.messages) == 1

    front = apart.sign_in("nils")
    front.clock.install()
    front.reload()
    gm.get_by_label("Say something").fill("/w Nils Run")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("log")).to_contain_text("The GM to Nils")
    front.clock.fast_forward(10_000)
    expect(front.get_by_role("link", name="Ferryman")).to_contain_text("The GM whispered to Nils")
    expect(front).to_have_title(re.compile(r"\(2\) Your campaigns"))

    # She is looking, so a whisper only buzzes. Reading the log clears it.
    gm.get_by_label("Say something").fill("/w Signe Behind you")
    gm.keyboard.press("Enter")
    expect(page.locator("#calls")).to_have_attribute("title", re.compile("whispered"))
    page.wait_for_function("() => window.buzzes > 0")
    page.locator("#calls").click()
    expect(page.locator("#calls")).not_to_have_attribute("title", re.compile("whispered"))
    page.wait_for_timeout(3500)
    assert len(signe.phone.received(apart.service)) == signe.heard
