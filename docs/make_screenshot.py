"""Remake screenshot.svg from the running app, with the real models and a scratch base."""

import asyncio
import re
import tempfile
from pathlib import Path

from assistant import Session
from tui.chat.app import SaysoApp

SIZE = (132, 32)
MESSAGES = (
    "Recipe: Poached cod, with cod, milk and parsley",
    "Recipe: Cajun catfish stew, with catfish, tomatoes and cayenne",
    "I'd like a spicy seafood recipe.",
    "Dogs need a daily walk. Rumble is a beagle.",
    "Does Rumble need a daily walk?",
)


async def screenshot(app: SaysoApp) -> str:
    async with app.run_test(size=SIZE) as pilot:
        for message in MESSAGES:
            app.chat.composer.insert(message)
            await pilot.press("enter")
            await app.workers.wait_for_complete()
            await pilot.pause()
        await pilot.press("f2")
        steps = app.chat.pane.steps
        for _ in range(steps.option_count):
            if steps.row and steps.row.step and steps.row.step.source == "model":
                break
            await pilot.press("down")
        await pilot.pause(0.3)
        return app.export_screenshot()


def self_contained(svg: str) -> str:
    """Rich links to a web font, which a page that shows the file as an image may not fetch."""
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        app = SaysoApp(lambda progress: Session(progress, home=home, kb="kitchen"))
        try:
            svg = asyncio.run(screenshot(app))
        finally:
            app.outbox.close()
    Path(__file__).with_name("screenshot.svg").write_text(self_contained(svg), encoding="utf-8")


if __name__ == "__main__":
    main()
