from typing import Any

from django.db import migrations

from campaigns.migrations._converting import convert, expire


def plain(text: str) -> dict[str, str]:
    return {"kind": "plain", "text": text}


def fact_of(entry: Any) -> dict[str, Any]:
    """The sentence is kept as it was written."""
    if entry.event != "undid":
        return plain(entry.text)
    name = {"kind": "person", "id": entry.user_id or 0, "name": entry.author}
    return {"kind": "undid", "name": name, "what": plain(entry.data["what"]), "redo": entry.data["redo"]}


def roll_card(data: dict[str, Any]) -> dict[str, Any]:
    if "line" in data:
        return {"kind": "card.vaesen.mystery_end", "awards": plain(data["line"])}
    if data.get("apart"):
        return {"kind": "card.request", "title": plain(data["title"])}
    return {"kind": "card.several_rolls" if "title" in data else "card.single_test"}


def content_of(entry: Any) -> dict[str, Any] | None:
    data = entry.data
    match entry.event:
        case _ if entry.card_id:
            return None
        case "roll" | "test":
            return roll_card(data)
        case "attack":
            return {"kind": "card.vaesen.attack"}
        case "advance":
            return {"kind": "card.knack.advance", "start": data["from"]}
        case "chat":
            return {"kind": "card.message", "text": data["message"]}
        case "plain_roll":
            return {"kind": "card.plain_dice", "faces": data["faces"], "sides": data["sides"]}
        case "ended":
            return {"kind": "card.summary", "lines": list(map(plain, data["summary"]))}
    return {"kind": "card.recorded", "lines": data["lines"]} if data.get("lines") else None


def convert_entry(entry: Any) -> None:
    entry.fact = fact_of(entry)
    entry.content = content_of(entry)
    entry.is_undo = entry.event == "undid"
    entry.confidants = f"({entry.confidant_id})" if entry.confidant_id and not entry.public else ""


def forwards(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaigns", "Entry").objects.all()
    convert(entries, ["fact", "content", "is_undo", "confidants"], convert_entry)
    expire(apps, "campaigns.entry", ["event", "text", "data"])
    apps.get_model("campaigns", "Handout").objects.filter(in_front=True).update(shown=1)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_facts")]

    operations = [migrations.RunPython(forwards)]
