"""Chromium never meets a real push service: `subscribe` is the stand-in's, and DevTools delivers."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from campaigns.notices.channels.push.keys import site_keys
from tests.browser.checks import assert_sound, press
from tests.channels.telling import notify
from tests.notices.post_office import work

pytest_plugins = ["tests.stand_ins.fixtures"]
SETTINGS = "/notices/settings/"
SUBSCRIBING = """
  const made = { ...%s, unsubscribe: async () => true };
  PushManager.prototype.subscribe = async (asked) => {
    sessionStorage.key_ = asked.applicationServerKey;
    return made;
  };
  PushManager.prototype.getSubscription = async () => (sessionStorage.key_ ? made : null);
"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.ready;
  for (let tries = 0; tries < 150; tries++) {
    const [shown] = await worker.getNotifications();
    if (shown) return [shown.title, shown.body, shown.data.url];
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


@pytest.fixture(scope="module")
def browser(browser_type, browser_type_launch_args):
    """The headless shell shows no notifications."""
    whole = shutil.which("chromium") or shutil.which("chromium-browser")
    launched = browser_type.launch(**browser_type_launch_args | ({"executable_path": whole} if whole else {}))
    yield launched
    launched.close()


def test_a_notice_goes_from_the_site_to_a_notification(visit, site_url, service, player, campaign):
    page, phone = visit(player, phone=True), service.subscribe(site_keys().for_browsers)
    page.context.grant_permissions(["notifications"])
    page.add_init_script(SUBSCRIBING % json.dumps(phone.subscription))
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda e: registrations.extend(e["registrations"]))
    devtools.send("ServiceWorker.enable")
    page.goto(SETTINGS)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    press(page, "Turn on push in this browser")
    expect(page.get_by_text("Push is on in this browser")).to_be_visible()
    assert page.evaluate("sessionStorage.key_") == phone.site_key
    assert_sound(page, "push-on")

    notify(player, campaign, "Gericht's order is wanted.")
    work(minutes=2)
    delivery = {"registrationId": registrations[0]["registrationId"], "data": json.dumps(phone.received[0])}
    devtools.send("ServiceWorker.deliverPushMessage", {"origin": site_url, **delivery})
    url = f"/campaigns/{campaign.pk}/"
    assert page.evaluate(SHOWN) == ["The Hellions of Gir", "Gericht's order is wanted.", url]

    # Only a person can tap a notification, or let a worker open a window.
    tapped = page.context.service_workers[0].evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      const opened = new Promise((resolve) => (clients.openWindow = resolve));
      dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
      return [await opened, await caches.keys()];
    }""")
    assert tapped == [site_url + url, []]

    phone.has_left = True
    press(page, "Send a test")
    expect(page.get_by_text("A test is on its way.")).to_be_visible()
    work()
    expect(page.get_by_role("button", name="Turn on push in this browser")).to_be_enabled()


@pytest.mark.parametrize(
    ("browser_is", "says"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "this site is on plain HTTP"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
    ],
)
def test_the_page_says_why_push_cannot_work(visit, player, browser_is, says):
    page = visit(player, phone=True)
    page.add_init_script(browser_is)
    page.goto(SETTINGS)
    expect(page.get_by_text(says)).to_be_visible()
    expect(page.get_by_role("button", name="Turn on push")).to_be_disabled()
