"""Headless Chromium, driven through its DevTools pipe, and a plain server on loopback."""

import base64
import functools
import http.server
import json
import os
import subprocess
import threading
import time


class Files(http.server.SimpleHTTPRequestHandler):
    """Paths under /isolated/ get the headers that threads need."""

    def end_headers(self):
        if self.path.startswith("/isolated/"):
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *arguments):
        pass


class Browser:
    def __init__(self, case, site):
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=site))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        case.addCleanup(self.server.server_close)
        case.addCleanup(self.server.shutdown)
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
                 f"--user-data-dir={case.folder}/profile", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=case.env)
        case.addCleanup(self.close)
        self.count, self.unread, self.session, self.errors = 0, b"", {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        self.send("Runtime.enable")
        self.resize(960, 540)

    def close(self):
        self.session = {}
        self.send("Browser.close")
        self.process.communicate(timeout=60)
        assert not self.errors, self.errors

    def send(self, method, **parameters):
        self.count += 1
        request = {"id": self.count, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                self.unread += (part := self.process.stdout.read(1 << 20))
                assert part, "Chromium has ended"
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"]["exceptionDetails"])
            if message.get("id") == self.count:
                assert "error" not in message, message
                return message["result"]

    def value_of(self, expression):
        result = self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        return None if "exceptionDetails" in result else result["result"].get("value")

    def wait_for(self, expression):
        deadline = time.monotonic() + 20
        while not (value := self.value_of(expression)):
            assert time.monotonic() < deadline, f"{expression}: {self.value_of('document.body.innerText')} {self.errors}"
            time.sleep(0.05)
        return value

    def open(self, path):
        self.value_of("for (const key in document.body.dataset) delete document.body.dataset[key]")
        self.send("Page.navigate", url=f"http://127.0.0.1:{self.server.server_port}/{path}")

    def resize(self, width, height, is_phone=False):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, mobile=is_phone,
                  deviceScaleFactor=3 if is_phone else 1)
        self.send("Emulation.setTouchEmulationEnabled", enabled=is_phone)

    def press(self, code, number, seconds=0.1):
        for kind in ("rawKeyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, code=code, key=code, windowsVirtualKeyCode=number)
            time.sleep(seconds if kind == "rawKeyDown" else 0.15)

    def move(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def touch(self, *points, seconds=0.15):
        for index, (x, y) in enumerate(points):
            self.send("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart", touchPoints=[{"x": x, "y": y}])
        time.sleep(seconds)
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        time.sleep(0.15)

    def keep_picture(self, name):
        """For a person to look at, in the folder that $LINTEL_PICTURES names."""
        if folder := os.environ.get("LINTEL_PICTURES"):
            with open(f"{folder}/{name}.png", "wb") as file:
                file.write(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
