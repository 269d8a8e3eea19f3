"""Takes the README's picture from the built site."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from support import chromium
from support.projects import ROOT
from support.reader import Reader


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium.options())
        reader = Reader(browser, viewport={"width": 1100, "height": 900}, device_scale_factor=1.5)
        page = reader.open((ROOT / "site/median/index.html").as_uri()).page
        page.wait_for_selector(".el-drawn")
        picture = Image.open(io.BytesIO(page.screenshot()))
    picture.convert("RGB").quantize(256).save(ROOT / "essay.png", optimize=True)


if __name__ == "__main__":
    main()
