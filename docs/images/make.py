"""Remakes the README's material from the demo: board.png here, and a comment on standard output.

Needs the development dependencies, and Chromium on the PATH or installed by Playwright.
"""

import asyncio
import re
import shutil
from pathlib import Path

from playwright.async_api import async_playwright

from bot.demo.stage import open_stage
from bot.logs import configure_logging

PICTURE = Path(__file__).with_name("board.png")


async def photograph(url: str) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(
            viewport={"width": 1100, "height": 600}, device_scale_factor=1.5
        )
        await page.goto(url)
        await page.screenshot(path=PICTURE, full_page=True)
        await browser.close()


def quoted(body: str) -> str:
    """Without the marker, and without the links' addresses, which end with the demo."""
    text = re.sub(r"\]\(http[^)]*\)", "](#)", body.partition("\n")[2])
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


async def main() -> None:
    configure_logging(level="WARNING")
    async with open_stage() as stage:
        comments = [
            scene.issues[0].bot_comments[0].body
            async for scene in stage.play()
            if len(scene.issues) > 1  # the first report, once its duplicate has come
        ]
        await photograph(stage.board_url)
    print(quoted(comments[0]))


if __name__ == "__main__":
    asyncio.run(main())
