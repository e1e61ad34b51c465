"""Draws the rich menu's picture: `python -m tools.rich_menu`. Needs Chromium and Noto Sans CJK JP.

Any change to the file makes a new version, which each host's next `setup` or `tunnel` installs.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from core.cards.parts import INK, MUTED, PAPER, SHADE, WHITE
from core.games.bob.cards import COLOR as BOB
from core.games.bob.daily.cards import COLOR as DAILY
from core.games.word_basket.board import COLOR as BASKET
from core.replies.menu import COLOR as KOTOBAKO
from webhook.line.rich_menu import AREAS, HEIGHT, PICTURE, WIDTH, Area

# Each area's colour, and its icon as strokes in a square of 24.
LOOKS = {
    "今日のボブ": (DAILY, "M2 19h20M7 19v-1a5 5 0 0 1 10 0v1M12 6v3M4 10l2 2M20 10l-2 2"),
    "お題": (BOB, "M3 4h18v13H11l-5 4v-4H3zM8 9h8M8 12.5h5"),
    "手札": (BASKET, "M10 4h11v16H10zM10 6.5 2.5 8.5l3.5 12.5 4-1"),
    "ひとりで遊ぶ": (KOTOBAKO, "M8 7.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21a8 6.5 0 0 1 16 0z"),
    "戦績": (INK, "M3 21v-9h6v9M9 21V4h6v17M15 15h6v6H3"),
}
# The one that is new each day leads, and says why.
LEADING, PITCH = "今日のボブ", "1日1問のなぞなぞ"

STYLE = f"""
body {{ margin: 0; background: {SHADE}; font: bold 52px/1.2 "Noto Sans CJK JP"; color: {INK}; }}
div {{
  position: absolute; box-sizing: border-box; display: flex; flex-direction: column; gap: 8px;
  align-items: center; justify-content: center; border-radius: 26px; background: {PAPER};
  box-shadow: 0 2px 0 {MUTED}55;
}}
svg {{
  width: 76px; fill: none; stroke: var(--own); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round;
}}
.leading {{ background: var(--own); color: {WHITE}; font-size: 64px; }}
.leading svg {{ width: 150px; margin-top: -30px; stroke: {WHITE}; stroke-width: 1.6; }}
small {{ font-size: 38px; }}
"""
GAP = 14


def tile(area: Area) -> str:
    color, icon = LOOKS[area.command]
    # Half a gap where two tiles meet, and a whole one at the picture's edge.
    left, top = (start + (GAP // 2 if start else GAP) for start in (area.x, area.y))
    right = min(area.x + area.width - GAP // 2, WIDTH - GAP)
    bottom = min(area.y + area.height - GAP // 2, HEIGHT - GAP)
    place = f"left: {left}px; top: {top}px; width: {right - left}px; height: {bottom - top}px"
    kind, pitch = ("leading", f"<small>{PITCH}</small>") if area.command == LEADING else ("", "")
    return (
        f'<div class="{kind}" style="--own: {color}; {place}">'
        f'<svg viewBox="0 0 24 24"><path d="{icon}"/></svg>{area.command}{pitch}</div>'
    )


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            # Coloured fringes would suit one kind of screen only.
            args=["--disable-lcd-text", "--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.set_content(f'<!doctype html><html lang="ja"><style>{STYLE}</style>{"".join(map(tile, AREAS))}')
        Path(str(PICTURE)).write_bytes(page.screenshot())
        browser.close()


if __name__ == "__main__":
    main()
