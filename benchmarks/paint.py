"""From a tap to its painted card, in Chromium with the CPU slowed four times: `python -m benchmarks.paint`."""

import time
from random import Random
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks import servers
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


def main() -> None:
    with servers.bench() as bench, sync_playwright() as playwright:
        from benchmarks.timing import Sitting

        sitting = Sitting("vaesen", bench.port, Random(), large=False)
        world, page = sitting.world, chromium.launch(playwright).new_page(viewport={"width": 390, "height": 844})
        site, (name, value) = f"http://127.0.0.1:{bench.port}", sitting.cookie(world.player).split("=")
        page.context.add_cookies([{"name": name, "value": value, "url": site}])
        page.goto(site + world.gm.url("sheet", world.sheet.pk))
        print(f"At first: {taps(page):.0f} ms")
        for _ in range(1500):
            sitting.send(sitting.game.roll(world))
            time.sleep(0.01)  # Under the limit on actions.
        page.wait_for_selector(f"#card-{sitting.revision()}", state="attached", timeout=120_000)
        print(f"After 1,500 rolls: {taps(page):.0f} ms")


main()
