"""cameo's HTML page, as a reader uses it."""

import json
from pathlib import Path

from harness.browser import Browser

ROW_HEIGHT = 19


class Page(Browser):
    def load(self, path: Path, fragment: str = "") -> None:
        self.open(path, fragment)
        self.wait_for("document.body.ariaBusy === 'false' || !failure.hidden")
        self.settle()

    def frame_point(self, share: float, depth: int) -> tuple[float, float]:
        """The place of the frame that is `share` of the way across, `depth` rows under the root."""
        box = self.box("#flame-canvas")
        return box["x"] + share * box["width"], box["y"] + (depth + 0.5) * ROW_HEIGHT

    def hover_frame(self, share: float, depth: int) -> str:
        """Returns the tooltip."""
        self.mouse("mouseMoved", *self.frame_point(share, depth))
        return self.text("#tooltip")

    def click_frame(self, share: float, depth: int) -> None:
        point = self.frame_point(share, depth)
        self.drag(point, point)

    def frame_colour(self, share: float, depth: int) -> tuple[int, ...]:
        """As painted, above the label."""
        self.settle()
        place = f"{share} * canvas.width, {depth * ROW_HEIGHT + 2}"
        canvas = "document.getElementById('flame-canvas')"
        script = f"(canvas => [...canvas.getContext('2d').getImageData({place}, 1, 1).data])"
        return tuple(self.evaluate(f"{script}({canvas})"))

    def strip_point(self, share: float, y: float = 30) -> tuple[float, float]:
        box = self.box("#strip")
        return box["x"] + share * box["width"], box["y"] + y

    def hover_strip(self, share: float, y: float = 30) -> str:
        self.mouse("mouseMoved", *self.strip_point(share, y))
        return self.text("#tooltip")

    def select_range(self, start: float, end: float) -> None:
        self.drag(self.strip_point(start), self.strip_point(end))

    def choose(self, group: str, value: str) -> None:
        self.click(f"#{group} [data-value={value}]")

    def options(self, select: str) -> list[str]:
        return list(self.evaluate(f"[...{select}.options].map(it => it.text)"))

    def choose_option(self, select: str, label: str) -> None:
        """Chooses the first that starts with `label`."""
        option = f"[...{select}.options].find(it => it.text.startsWith({json.dumps(label)}))"
        self.evaluate(
            f"{select}.value = {option}.value; {select}.dispatchEvent(new Event('change'))"
        )

    def enter(self, box: str, text: str) -> None:
        """Replaces what is in a text box."""
        self.click(f"#{box}")
        self.evaluate(f"{box}.select()")
        self.type(text)

    def search(self, text: str) -> str:
        """Returns what the page says of the matches."""
        self.enter("search", text)
        return self.text("#matched")

    def rows(self, table: str) -> list[list[str]]:
        return [line.split("\t") for line in self.texts(f"{table} tbody tr")]
