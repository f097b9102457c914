from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, card, pause
from tests.hosting.test_faults import full_disk


def test_on_a_full_disk_a_message_stays_in_its_box_and_can_be_sent_again(demo, sit):
    signe = sit("Play as Signe", DESKTOP)
    box = signe.get_by_placeholder("Say something")
    box.fill("Keep these words")
    with full_disk(demo):
        button(signe, "Send").click()
        expect(signe.get_by_role("alert")).to_contain_text("was not saved")
    expect(box).to_have_value("Keep these words")
    pause(signe)
    button(signe, "Send").click()
    expect(card(signe, "Keep these words")).to_be_visible()
