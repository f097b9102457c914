"""Plays by pressing whatever the pages offer, as the script would, and keeps each page only by its updates."""

from html import escape
from urllib.parse import urlencode

from django.test import Client
from selectolax.lexbor import LexborHTMLParser

# These end the game or cannot be undone, and have tests of their own.
SPARED = ("sign-out", "/settings/", "/members/", "/invites/", "/player/", "/portrait/", "/picture/", "/away/")


def parts(html):
    """An update's regions and cards, by id."""
    tree = LexborHTMLParser(html)
    return {node.id: node for node in tree.css("[id^=region-], article[id^=card-]")}


class Monkey:
    def __init__(self, actor, page, random, words):
        self.actor, self.page, self.random, self.words = actor, page, random, words
        self.client, self.heard, self.pressed = Client(), "", set()
        self.client.force_login(actor.user)
        self.revision, self.parts = 0, {}
        self.catch_up()

    def request(self, address, data=None, since=None):
        headers = {
            "HX-Request": "true",
            "Inkhorn-Page": self.page,
            "Inkhorn-Since": str(self.revision if since is None else since),
        }
        if data is None:
            reply = self.client.get(address, headers=headers)
        else:
            reply = self.client.post(address, urlencode(data), "application/x-www-form-urlencoded", headers=headers)
        assert reply.status_code in (200, 404, 409, 422), (address, data, reply.status_code)
        self.heard += reply.text if "html" in reply["Content-Type"] else escape(reply.text)
        return reply

    def catch_up(self):
        reply = self.request(self.actor.url("live"))
        if reply.status_code == 200:
            self.revision = int(reply.headers["Inkhorn-Revision"])
            self.parts = parts(reply.text) if 'id="log"' in reply.text else self.parts | parts(reply.text)
        return reply.status_code == 200

    def stale(self):
        """The parts in which this page differs from a fresh load of it."""
        loaded = parts(self.request(self.actor.url("live"), since=0).text)
        return {
            key: (key in self.parts and self.parts[key].html, node.html)
            for key, node in loaded.items()
            if key not in self.parts or self.parts[key].html != node.html
        }

    def act(self):
        """Press something: most often what a card is asking for."""
        everything = [button for part in self.parts.values() for button in buttons(part)]
        cards = sorted((key for key in self.parts if key.startswith("card-")), key=lambda key: -int(key[5:]))
        recent = [
            button for key in cards[:3] for button in buttons(self.parts[key]) if button.text() not in ("Amend", "Undo")
        ]
        asked = [button for part in self.parts.values() for ask in part.css(".asks") for button in buttons(ask)]
        pool = self.random.choice([asked, asked, recent, everything]) or everything
        # By kind first, or twelve skills would crowd out everything else.
        kinds = {kind_of(button): button for button in self.random.sample(pool, len(pool))}
        if kinds:
            self.press(kinds[self.random.choice(sorted(kinds))])

    def press(self, button, depth=0):
        address, form = address_of(button), form_of(button)
        data = self.filled(form) if form else []
        if button.attributes.get("name"):
            data.append((button.attributes["name"], button.attributes.get("value") or ""))
        self.pressed.add(kind_of(button))
        if button.attributes.get("form") == "act" or (form and form.attributes.get("method") == "post"):
            self.request(address, data)
            return
        tray = LexborHTMLParser(self.request(f"{address}?{urlencode(data)}").text)
        if (redraw := tray.css_first("#redraw[hx-include]")) and form_of(redraw):
            tray = LexborHTMLParser(
                self.request(f"{redraw.attributes['hx-get']}?{urlencode(self.filled(form_of(redraw)))}").text
            )
        if depth < 2 and (choices := buttons(tray)):
            self.press(
                self.random.choice(
                    [each for each in choices if "primary" in each.attributes.get("class", "")] * 3 + choices
                ),
                depth + 1,
            )

    def filled(self, form):
        data, random = [], self.random
        for control in form.css("input[name], select[name], textarea[name]"):
            name, kind, value = (control.attributes.get(key) for key in ("name", "type", "value"))
            if control.tag == "select":
                options = control.css("option")
                kept = [option for option in options if "selected" in option.attributes] or options[:1]
                data += [
                    (name, option.attributes["value"] or "")
                    for option in random.sample(random.choice([kept, options]), min(1, len(options)))
                ]
            elif kind in ("checkbox", "radio"):
                data += [(name, value)] * (("checked" in control.attributes) != (random.random() < 0.2))
            elif kind == "number":
                data.append((name, random.choice([value or "", value or "", 1, 2, 14])))
            elif kind == "hidden":
                data.append((name, value or ""))
            else:
                data.append(
                    (
                        name,
                        ""
                        if name.startswith(("faces", "death", "healing")) and random.random() < 0.8
                        else self.typed(name),
                    )
                )
        return data

    def typed(self, name):
        return "10 4 7" if name.startswith(("faces", "death", "healing")) else self.random.choice(self.words)


def form_of(node):
    if node.attributes.get("form"):
        return None
    while node and node.tag != "form":
        node = node.parent
    return node


def address_of(button):
    form = form_of(button)
    return button.attributes.get("formaction") or (form and form.attributes.get("action")) or ""


def kind_of(button):
    return "".join(letter for letter in address_of(button) if not letter.isdigit())


def buttons(root):
    found = root.css("button:not([type=button]):not([disabled])")
    return [button for button in found if address_of(button) and not any(part in address_of(button) for part in SPARED)]
