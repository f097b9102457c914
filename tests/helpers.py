import html
import re
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from campaigns.models import Entry
from rules.dice import ListedDice


def dice(*faces):
    return ListedDice(faces)


def fresh(row):
    return type(row)._default_manager.get(pk=row.pk)


def last_entry():
    return Entry.objects.latest("pk")


@contextmanager
def taken_back():
    """Whatever is written inside is rolled back."""
    point = transaction.savepoint_create()
    try:
        yield
    finally:
        transaction.savepoint_rollback(point)


def text(response):
    """What a reader would see, near enough."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Visitor:
    """One member's browser, as the script drives it."""

    def __init__(self, actor, page="log:0"):
        self.actor, self.page, self.client = actor, page, Client()
        self.client.force_login(actor.user)
        self.revision = fresh(actor.campaign).revision

    def headers(self):
        return {"HX-Request": "true", "Inkhorn-Page": self.page, "Inkhorn-Since": str(self.revision)}

    def open(self, route, /, *args, **query):
        reply = self.client.get(self.actor.url(route, *args), query)
        return HttpResponse(reply.getvalue(), headers=reply.headers) if reply.streaming else reply

    def ask(self, route, /, *args, **query):
        return self.keep_up(self.client.get(self.actor.url(route, *args), query, headers=self.headers()))

    def post(self, route, /, *args, **data):
        return self.keep_up(self.client.post(self.actor.url(route, *args), data, headers=self.headers()))

    def press(self, page, label):
        """Press the button on this page that has this label."""
        (button, *_others) = (
            each for each in LexborHTMLParser(page.text).css("button") if " ".join(each.text().split()) == label
        )
        name = button.attributes.get("name")
        data = {name: button.attributes["value"]} if name else {}
        return self.keep_up(self.client.post(button.attributes["hx-post"], data, headers=self.headers()))

    def poll(self):
        return self.ask("live")

    def edit(self, row, field, value, **data):
        return self.post("edit", row._meta.label_lower, row.pk, field=field, value=value, **data)

    def keep_up(self, response):
        self.revision = int(response.headers.get("Inkhorn-Revision", self.revision))
        return response


def labels(response):
    """The label of every button that can be pressed."""
    return [" ".join(each.text().split()) for each in LexborHTMLParser(response.text).css("button:not([disabled])")]


def offered(actor):
    return labels(Visitor(actor).open("log"))


def log_of(actor):
    return " ".join(LexborHTMLParser(Visitor(actor).open("log").text).css_first("#log").text(separator=" ").split())


def said(facts):
    return [str(fact) for fact in facts]


def spelled(terms):
    return [(term.label, term.value) for term in terms]
