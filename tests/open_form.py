"""A form on a page that stays open while other things happen."""

from html.parser import HTMLParser


class Controls(HTMLParser):
    """Each form's address, and what a browser would send for it."""

    def __init__(self, html):
        super().__init__()
        self.forms, self._sent, self._select, self._area = [], {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self._sent = {}
            self.forms.append((attrs.get("action"), self._sent))
        elif tag == "option" and self._select and ("selected" in attrs or self._select not in self._sent):
            self._sent[self._select] = [value]
        elif not name or "disabled" in attrs:
            return
        elif tag == "select":
            self._select = name
        elif tag == "textarea":
            self._area, self._sent[name] = name, [""]
        elif tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            self._sent.setdefault(name, []).extend([attrs.get("value", "on")] if "checked" in attrs else [])
        elif tag == "input" and attrs.get("type") != "file":
            self._sent.setdefault(name, []).append(value)

    def handle_data(self, data):
        if self._area:
            self._sent[self._area] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._area = None
        if tag == "select":
            self._select = None
        if tag == "form":
            self._sent = {}


class OpenForm:
    """The first form at `url` that has the field `having`, and the values `where`."""

    def __init__(self, client, url, having="shown", **where):
        action, self.fields = next(
            (action, sent)
            for action, sent in Controls(client.get(url).text).forms
            if having in sent and all(sent.get(name) == [value] for name, value in where.items())
        )
        self.client, self.url = client, action or url

    def send(self, **typed):
        """What is typed stays typed, and a clash is taken into the form, as on the page. [] unticks a box."""
        self.fields |= typed
        answer = self.client.post(self.url, self.fields, headers={"HX-Request": "true"})
        if is_clash(answer):
            self.fields |= Controls(f"<form>{answer.text}</form>").forms[0][1]
        return answer


def is_clash(answer):
    return "data-shown" in answer.get("HX-Retarget", "")
