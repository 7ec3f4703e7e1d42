"""Remakes the README's material from the demo: board.png here, and comments on standard output.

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
    """Without the marker, what is folded, and the links' addresses, which end with the demo."""
    shown = body.partition("\n")[2].partition("<details>")[0].strip()
    text = re.sub(r"\]\(http[^)]*\)", "](#)", shown)
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


async def main() -> None:
    configure_logging(level="WARNING")
    async with open_stage() as stage:
        comments = [scene.issues[0].bot_comments[0].body async for scene in stage.play()]
        await photograph(stage.board_url)
    for comment in comments[:2]:  # on the filed issue, and on the contributor's pull request
        print(quoted(comment), end="\n\n")


if __name__ == "__main__":
    asyncio.run(main())
