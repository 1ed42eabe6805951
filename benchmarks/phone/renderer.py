"""Lays screens out with the demo's own page, script and fonts, without the round trip of a click for each."""

import json
from base64 import b64encode
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import discord
from playwright.async_api import Page
from simcord.preview import _messages

from bot.demo import Demo, running
from bot.gateway.messages import message
from bot.ui import sprites
from bot.ui.screen import Screen
from tests.browser import phone

_SET_UP = """async ([pictures, now]) => {
    const {renderMessage} = await import("/messages.js");
    window.loaded = {};  // Pictures that the page holds already take their size at once.
    for (const [name, encoded] of Object.entries(pictures)) {
        const bytes = Uint8Array.from(atob(encoded), character => character.charCodeAt(0));
        loaded[name] = new Image();
        loaded[name].src = URL.createObjectURL(new Blob([bytes], {type: "image/png"}));
    }
    await Promise.all(Object.values(loaded).map(image => new Promise(done => image.onload = done)));
    const article = document.createElement("article");
    article.className = "channel-message";
    article.id = "measured";
    const sibling = document.querySelector("article.channel-message");
    const list = sibling.parentElement.cloneNode();
    sibling.parentElement.after(list);
    list.append(article);
    window.measure = async (message, locale) => {
        renderMessage(article, message, {locale, presentationTime: now, loadAsset: () => new Promise(() => {})});
        for (const image of article.querySelectorAll("img.custom-emoji")) image.src = loaded[image.alt].src;
        article.getBoundingClientRect();
        if (document.fonts.status === "loading") await document.fonts.ready;
        const box = article.getBoundingClientRect();
        const texts = [...article.querySelectorAll(".text-display")];
        const words = texts.flatMap(text => text.innerText.split(/\\s+/)).filter(word => /[\\p{L}\\p{N}]/u.test(word));
        const board = texts[1] ?? texts[0];
        return [box.height, words.length, board.getBoundingClientRect().top - box.top];
    };
}"""
_MEASURE = """async ([messages, locale]) => {
    const sizes = [];
    for (const message of JSON.parse(messages)) sizes.push(await window.measure(message, locale));
    return sizes;
}"""


class Size(NamedTuple):
    """One message as the page laid it out, in CSS pixels."""

    height: float
    words: int
    board_top: float


class Renderer:
    """A 360 px page of the demo, with one message on it that can be given any screen."""

    def __init__(self, demo: Demo, page: Page, template: Any) -> None:
        self.demo = demo
        self.page = page
        self._template = template

    def _projected(self, screen: Screen, private: bool) -> dict[str, Any]:
        """A table has the line that names its command, and a panel the line that says who can see it."""
        preview = self.demo.preview
        self._template.components = message(screen)["view"].to_components()
        assert preview._python
        channel = self.demo.env.backend.get_channel(self.demo.channel.id)
        projected = _messages._message_projection(
            preview, preview._python, self._template, compact=False, channel=channel
        )
        if private:
            return projected | {"interaction_header": None}
        return projected | {"ephemeral": False}

    async def measure(self, screens: Sequence[Screen], private: bool, language: str) -> list[Size]:
        """The last of the screens stays on the page, as the element `#measured`."""
        kept = self._template.components
        messages = [self._projected(screen, private) for screen in screens]
        self._template.components = kept
        return [Size(*size) for size in await self.page.evaluate(_MEASURE, [json.dumps(messages), language])]


@asynccontextmanager
async def renderer() -> AsyncIterator[Renderer]:
    async with running() as demo:
        reply = await demo.players[0].slash(demo.channel, "help")
        assert reply.response
        images = sprites.images()
        pictures = {
            discord.PartialEmoji.from_str(written).name: b64encode(images[name]).decode()
            for name, written in demo.bot.delivery.emoji.written.items()
        }
        await demo.preview.refresh()
        async with phone(demo.preview.url, height=1200) as player:
            await player.ready()
            await player.page.evaluate(_SET_UP, [pictures, "1970-01-01T00:00:00Z"])
            yield Renderer(demo, player.page, reply.response._message)
