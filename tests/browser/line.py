"""A phone's line, slowed or cut by the browser itself, and a thumb that does not wait."""

from contextlib import contextmanager

from tests.browser.checks import settle


class Line:
    def __init__(self, page, latency=1000, upload=-1):
        self.page, self.latency, self.upload = page, latency, upload
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Network.enable")
        self.mend()

    def _set(self, offline):
        speeds = {"downloadThroughput": -1, "uploadThroughput": self.upload}
        conditions = {"offline": offline, "latency": self.latency, **speeds}
        self.devtools.send("Network.emulateNetworkConditions", conditions)

    def cut(self):
        self._set(offline=True)

    def mend(self):
        self._set(offline=False)

    def lose_the_next_answer(self):
        """The server acts on the next form, and nothing of its answer comes back, not even a cookie."""

        def lose(event):
            if event["request"]["method"] != "POST":
                self.devtools.send("Fetch.continueRequest", {"requestId": event["requestId"]})
                return
            self.devtools.remove_listener("Fetch.requestPaused", lose)
            self.page.context.clear_cookies()
            self.page.context.add_cookies(cookies)
            failure = {"requestId": event["requestId"], "errorReason": "ConnectionReset"}
            self.devtools.send("Fetch.failRequest", failure)
            self.devtools.send("Fetch.disable")
            self.lost += 1

        cookies, self.lost = self.page.context.cookies(), 0
        self.devtools.on("Fetch.requestPaused", lose)
        self.devtools.send(
            "Fetch.enable", {"patterns": [{"resourceType": "XHR", "requestStage": "Response"}]}
        )


@contextmanager
def held_up(page):
    """No form reaches the server until the block ends, however slow the machine. Gives those that wait."""
    waiting, is_held = [], True

    def hold(route):
        if is_held and route.request.method == "POST":
            waiting.append(route)
        else:
            route.continue_()

    page.route("**/*", hold)
    yield waiting
    is_held = False
    for route in waiting:
        route.continue_()


def tap(page, name, again_after=None):
    """Taps a button at once, and the same spot of the screen again after so many milliseconds."""
    button = page.get_by_role("button", name=name)
    button.click(trial=True)
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    if again_after:
        page.wait_for_timeout(again_after)
        page.mouse.click(*spot)
    return spot


def tap_twice(page, name, again_after=300):
    settle(page)
    tap(page, name, again_after)
