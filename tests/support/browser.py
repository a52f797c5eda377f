"""The demo's preview in real Chromium, used as a person uses it: by typing and clicking."""

import os
import shutil
from contextlib import asynccontextmanager

DESKTOP, PHONE = (1280, 900), (390, 844)
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def chromium():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


@asynccontextmanager
async def browse(url, size=DESKTOP, scale=1):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=_OFFLINE)
        page = await browser.new_page(
            viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale
        )
        page.set_default_timeout(60_000)
        await page.goto(url)
        window = Window(page)
        await window.settled()
        yield window
        await browser.close()


class Window:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list [data-message-id]")

    async def settled(self):
        await self.page.wait_for_timeout(300)
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def view_as(self, name):
        await self.page.select_option("#viewer-picker", label=name)
        await self.settled()

    async def type(self, command, /, **options):
        page = self.page
        await page.fill("#channel-composer-input", f"/{command}")
        await page.locator(".command-entry").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            box = page.locator(f'.command-pill[data-option="{name}"] input')
            if not await box.count():
                await page.locator(".command-ghost").click()
                await page.locator(".command-popup").get_by_text(name, exact=True).click()
            await box.fill(str(value))
            await self.settled()
        await page.keyboard.press("Escape")
        await page.click("#send-message")
        await self.settled()

    async def click(self, label):
        await (
            self.page.locator("#channel-message-list")
            .get_by_role("button", name=label, exact=True)
            .last.click()
        )
        await self.settled()
