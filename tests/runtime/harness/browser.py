"""Drives headless Chromium over its DevTools pipe, with real mouse and key events."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from harness.process import TIMEOUT

FLAGS = [
    *("--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"),
]
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
SHIFT = 8


class Browser:
    """One tab. `problems` gathers its exceptions, errors and dialogs; `requests`, its URLs."""

    def __init__(self, *flags: str, width: int = 1280, height: int = 800) -> None:
        program = os.environ.get("CAMEO_CHROMIUM") or shutil.which("chromium")
        assert program, "Chromium is missing. Run scripts/setup test, or set CAMEO_CHROMIUM."
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        command = [program, *FLAGS, *flags, f"--user-data-dir={self._folder.name}"]
        command += ["--no-sandbox"] * (os.geteuid() == 0)
        # Chromium reads descriptor 3 and writes 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._unread = b""
        self._last_id = 0
        self._session: dict[str, str] = {}
        self.problems: list[str] = []
        self.requests: list[str] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(width, height)

    def close(self) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.close()  # which ends Chromium
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._process.stdout.close()
        self._folder.cleanup()

    def _receive(self) -> Any:
        assert self._process.stdout
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], TIMEOUT)[0], "Chromium is silent"
            chunk = os.read(self._process.stdout.fileno(), 1 << 20)
            assert chunk, "Chromium has ended"
            self._unread += chunk
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        method, details = message.get("method"), message.get("params")
        if method == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"])
        elif method in ("Runtime.exceptionThrown", "Page.javascriptDialogOpening") or (
            method == "Log.entryAdded" and details["entry"]["level"] == "error"
        ):
            self.problems.append(json.dumps(details))
        return message

    def call(self, method: str, **params: object) -> Any:
        assert self._process.stdin
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params} | self._session
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != self._last_id:
            pass
        assert "error" not in message, message
        return message["result"]

    def evaluate(self, script: str) -> Any:
        """The value of the script, awaited if it is a promise."""
        done = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in done, done
        return done["result"].get("value")

    def wait_for(self, condition: str) -> None:
        self.evaluate(
            f"new Promise(function check(done) {{"
            f" if ({condition}) done(); else requestAnimationFrame(() => check(done)); }})"
        )

    def settle(self) -> None:
        """Waits until what has been asked for is painted."""
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def open(self, path: Path, fragment: str = "") -> None:
        # The query makes it a new load, even of the page that is open.
        url = f"{path.resolve().as_uri()}?{self._last_id}#{fragment}"
        loader = self.call("Page.navigate", url=url)["loaderId"]
        while self.call("Page.getFrameTree")["frameTree"]["frame"]["loaderId"] != loader:
            self._receive()
        self.wait_for("document.readyState === 'complete'")

    def resize(self, width: int, height: int, density: float = 1) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": density}
        self.call("Emulation.setDeviceMetricsOverride", **size, mobile=False)

    def prefer(self, **features: str) -> None:
        """Sets media features: prefer(color_scheme="dark")."""
        media = [
            {"name": f"prefers-{name.replace('_', '-')}", "value": value}
            for name, value in features.items()
        ]
        self.call("Emulation.setEmulatedMedia", features=media)

    def texts(self, selector: str) -> list[str]:
        """The text of each matching element that is on show."""
        script = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(
            self.evaluate(f"{script}.filter(e => e.checkVisibility()).map(e => e.innerText)")
        )

    def text(self, selector: str) -> str:
        return " ".join(" ".join(self.texts(selector)).split())

    def box(self, selector: str) -> dict[str, float]:
        element = f"document.querySelector({json.dumps(selector)})"
        return dict(self.evaluate(f"{element}.getBoundingClientRect().toJSON()"))

    def mouse(self, kind: str, x: float, y: float, held: bool = False) -> None:
        button = "left" if held or kind != "mouseMoved" else "none"
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.mouse("mousePressed", *start)
        if end != start:
            self.mouse("mouseMoved", *end, held=True)
        self.mouse("mouseReleased", *end)

    def click(self, selector: str) -> None:
        box = self.box(selector)
        middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.drag(middle, middle)

    def press(self, *keys: str, shift: bool = False) -> None:
        for key in keys:
            text = key if len(key) == 1 else "\r" * (key == "Enter")
            about = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            for kind in ("keyDown", "keyUp"):
                self.call(
                    "Input.dispatchKeyEvent", type=kind, text=text, modifiers=SHIFT * shift, **about
                )

    def type(self, text: str) -> None:
        self.call("Input.insertText", text=text)

    def screenshot(self, path: Path) -> None:
        self.settle()
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
