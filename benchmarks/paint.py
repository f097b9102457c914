"""From a tap to its painted card, in Chromium with the CPU slowed four times."""

import time
from random import Random
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks import cases
from benchmarks.figures import Figure
from benchmarks.servers import Bench
from benchmarks.sitting import Sitting
from benchmarks.world import cookie
from tests import chromium

TAP = """(button) => new Promise((done) => {
  const started = performance.now();
  const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
  const watch = new MutationObserver(() => (watch.disconnect(), painted()));
  watch.observe(document.querySelector("#log"), { childList: true });
  button.click();
})"""


def taps(page: Page) -> float:
    devtools, times = page.context.new_cdp_session(page), []
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for _ in range(21):
        page.wait_for_timeout(500)
        times.append(page.get_by_role("button", name="Roll Agility").first.evaluate(TAP))
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return median(times)


def measure(bench: Bench, seed: int) -> list[Figure]:
    with sync_playwright() as playwright:
        sitting = Sitting(cases.table("vaesen", Random(seed)), bench.port)
        world, page = sitting.world, chromium.launch(playwright).new_page(viewport={"width": 390, "height": 844})
        site, (name, value) = f"http://127.0.0.1:{bench.port}", cookie(world.player.user).split("=")
        page.context.add_cookies([{"name": name, "value": value, "url": site}])
        page.goto(site + world.gm.url("sheet", world.sheet.pk))
        first = Figure("Tap to painted card", taps(page), "ms", most=100)
        for _ in range(1500):
            sitting.send(cases.vaesen.roll(world))
            time.sleep(0.02)  # Under the limit on actions.
        page.wait_for_selector(f"#card-{world.revision}", state="attached", timeout=120_000)
        return [first, Figure("The same, after 1,500 rolls", taps(page), "ms", most=100)]
