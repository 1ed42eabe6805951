"""The demo in a real browser, used as a person uses it."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Locator, Page, async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.chat = page.get_by_role("log")
        self.title = page.locator("#channel-name")
        self.places = page.locator("#demo-places")

    async def ready(self) -> None:
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def become(self, name: str) -> None:
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.ready()

    async def type(self, command: str) -> None:
        await self._pick(command)
        await self.page.keyboard.press("Escape")
        await self.page.keyboard.press("Enter")
        await self.ready()

    async def fill_in(self, command: str, choice: str, **options: str) -> None:
        """Send a command whose one required option is a `choice` from a list."""
        await self._pick(command)
        await self.page.get_by_role("option", name=choice).click()
        for name, value in options.items():
            await self.page.get_by_role("button", name=re.compile(r"^\+\d more")).click()
            await self.page.get_by_role("option", name=re.compile(f"^{name}")).click()
            await self.page.keyboard.type(value)
        send = self.page.get_by_role("button", name="Send")
        await expect(send).to_be_in_viewport()
        await send.click()
        await self.ready()

    async def _pick(self, command: str) -> None:
        await self.page.get_by_label("Message", exact=True).press_sequentially(command)
        await self.page.get_by_role("option", name=command).first.click()

    def button(self, label: str | re.Pattern[str]) -> Locator:
        return self.chat.get_by_role("button", name=label).last

    async def tap(self, label: str | re.Pattern[str]) -> None:
        await self.button(label).click()
        await self.ready()

    async def select_member(self, name: str) -> None:
        """Pick a member from the select in the chat.

        simcord fetches the list again just after it opens, and refuses a pick until that is done.
        """
        await self.chat.get_by_role("combobox").click()
        await expect(self.page.get_by_text("Options updated", exact=True)).to_be_visible()
        await self.chat.get_by_role("option", name=name).click()
        await self.ready()

    def link(self, name: str | re.Pattern[str]) -> Locator:
        return self.chat.get_by_role("link", name=name).last

    async def follow(self, name: str | re.Pattern[str]) -> None:
        """Tap the last link of that name in the chat. One to a thread is named as the thread is."""
        await self._go(self.link(name))

    async def visit(self, name: str | re.Pattern[str]) -> None:
        """Pick a place from the Threads menu: the newest thread of that name, or "@Table" for the DM."""
        await self.page.locator("#demo-menu summary").click()
        await self._go(self.places.get_by_role("link", name=name).first)

    async def back(self) -> None:
        """From a thread or the DM to #games."""
        await self._go(self.page.locator("#demo-back"))

    async def invite_members(self) -> None:
        await self.page.get_by_role("button", name="Add simulated members").click()
        await expect(self.page.get_by_role("button", name="Simulated members are in")).to_be_visible()

    async def _go(self, link: Locator) -> None:
        await link.click()
        await self.ready()


@asynccontextmanager
async def phone(url: str, width: int = 360, height: int = 900) -> AsyncIterator[Phone]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=2)
        await page.goto(url)
        yield Phone(page)
        await browser.close()
