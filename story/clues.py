"""Giving a clue, on a roll or without one, and telling it to the others."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, NamedTuple

from django.utils.text import Truncator

from campaigns import journal, unread
from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE
from campaigns.contents import Content
from campaigns.models import Entry, JournalPage, PageCopy, PageKind, Undo
from campaigns.offers import PRIMARY, Button, Offer, require
from campaigns.record import Change, record
from rules import markup
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.words import _, fold, lazy
from sheets.models import Character, Roll
from story.models import Finding
from story.outline import Playing
from story.preparing import load, new_page, preparing

MOST_ON_A_CARD = 3
LONGEST_EXCERPT = 600
ALL_HAVE_IT = lazy("Everyone has that clue already.")


class Found(Fact, tag="story.found"):
    who: Named | None  # None: everyone.
    clue: Named
    in_recap = True

    def sentence(self) -> str:
        if self.who:
            return _("{who} found a clue: {clue}", who=self.who, clue=self.clue)
        return _("Everyone has a clue: {clue}", clue=self.clue)


class Told(Fact, tag="story.told"):
    who: Named
    clue: Named
    wording = lazy("{who} told the others of {clue}")
    in_recap = True


class TookClue(Fact, tag="story.took_clue"):
    clue: AnyFact
    wording = lazy("The GM took back {clue}")


class ClueCard(Content, tag="card.story.clue"):
    page_id: int
    excerpt: str  # Markdown.
    has_more: bool
    has_rows: ClassVar[bool] = True


class NewClue(NamedTuple):
    name: str
    text: str


def clues_given(playing: Playing, roll: Roll) -> int:
    findings = playing.outline.findings
    return sum((each.roll_card_id, each.character_id) == (roll.card_id, roll.sheet_id) for each in findings)


def roll_offers(playing: Playing, roll: Roll, viewer: Actor) -> Iterator[Offer]:
    """The scene's unfound clues that suit the skill, and a way to any other."""
    if not (viewer.is_gm and roll.is_played_by(viewer) and roll.finds_clues and playing.run):
        return
    given = clues_given(playing, roll)
    is_in_time = roll.card.revision > playing.run.started and roll.is_of_the_moment(playing.run.began)
    if not (is_in_time and roll.can_buy_clue(given)):
        return
    buttons = [roll_button(roll, given, clue) for clue in suitable(playing, roll)]
    buttons[:1] = [replace(button, style=PRIMARY) for button in buttons[:1]]
    another = Button(_("Another…") if buttons else _("Pick or type one"), "give-for-roll", (roll.pk,), tray="clues")
    caption = _("Give a further clue, for an extra success") if given else _("Give a clue")
    yield Offer([*buttons[:MOST_ON_A_CARD], another], caption, style="clues")


def roll_button(roll: Roll, given: int, clue: JournalPage) -> Button:
    """It says how many the roll had earned, so that one drawn as free never spends a success."""
    return Button(clue.name, "give-for-roll", (roll.pk,), {"clue": clue.pk}, query={"given": given})


def suitable(playing: Playing, roll: Roll) -> list[JournalPage]:
    """Those that name this skill come before those that name none."""
    here = playing.outline.clues_at(playing.scene.pk) if playing.scene else []
    fitting = [clue for clue in here if fold(clue.skill) in ("", fold(roll.clue_skill))]
    return sorted((clue for clue in fitting if not playing.outline.is_found(clue)), key=lambda clue: not clue.skill)


def give_for_roll(
    actor: Actor, model: type[Roll], roll_id: int, clue: int | NewClue, seen: str | None = None
) -> Finding:
    with preparing(actor) as change:
        roll = change.load(model, roll_id)
        playing = Playing(change.campaign)
        require(roll_offers(playing, roll, change.actor), "give-for-roll")
        given = clues_given(playing, roll)
        if seen not in (None, str(given)):
            raise Refusal(_("That roll has just earned a clue. Look at its card again."))
        roll.pay_for_clue(given)
        finding = Finding(page=chosen_clue(change, playing, clue), character=roll.sheet, roll_card_id=roll.card_id)
        return hand_out(change, playing, finding)


def chosen_clue(change: Change, playing: Playing, clue: int | NewClue) -> JournalPage:
    assert playing.run
    if isinstance(clue, NewClue):
        return change.add(new_page(playing.scene or playing.run.mystery, PageKind.CLUE, *clue))
    page = load(change, clue, PageKind.CLUE)
    if page.mystery_id != playing.run.mystery_id:
        raise Refusal(_("That clue is not in the story that is under way."))
    return page


def give(actor: Actor, clue_id: int, character_id: int | None) -> Finding:
    """To a player character, or with none to everyone."""
    with preparing(actor) as change:
        finder = change.actor.find_row(Character, character_id) if character_id else None
        if finder and finder.npc:
            raise Character.DoesNotExist
        finding = Finding(page=load(change, clue_id, PageKind.CLUE), character=finder, told=not finder)
        return hand_out(change, Playing(change.campaign), finding)


def give_offers(clue: JournalPage, findings: list[Finding], finder: Character | None) -> Iterator[Offer]:
    """To one who lacks it, or with no finder to everyone."""
    if not any(each.told or (finder and each.character_id == finder.pk) for each in findings):
        label = finder.name if finder else _("Everyone")
        yield Offer([Button(label, "give-clue", (clue.pk,), {"pick": finder.pk} if finder else {})])


def hand_out(change: Change, playing: Playing, finding: Finding) -> Finding:
    others = list(Finding.objects.of(change.actor).filter(page=finding.page))
    finder = finding.character
    refusal = _("{who} has that clue already.", who=finder.short_name) if finder else ALL_HAVE_IT.format()
    require(give_offers(finding.page, others, finder), "give-clue", otherwise=refusal)
    finding.page_copy = PageCopy.objects.get(pk=journal.copy_to_give(change, finding.page))
    finding.scene = playing.scene
    finding.night = change.campaign.night
    fact = Found(finding.character.named if finding.character else None, Named(finding.page_id, finding.page_copy.name))
    finding.card = change.open_card(card_of(finding.page_copy), fact, finding.audience())
    unread.tell_players(change, [finder.player_id] if finder else None)
    return change.add(finding)


def card_of(copy: PageCopy) -> ClueCard:
    text = markup.bare(copy.text)
    excerpt = Truncator(text[: 2 * LONGEST_EXCERPT]).chars(LONGEST_EXCERPT)
    return ClueCard(copy.page_id, excerpt, bool(copy.pictures) or len(text) > LONGEST_EXCERPT)


def tell_offers(finding: Finding, viewer: Actor) -> Iterator[Offer]:
    finder = finding.character
    if finder and finder.is_played_by(viewer) and not (finding.told or finding.removed or finding.page.removed):
        described = _("Tell the others: {clue}", clue=finding.page_copy.name)
        style = PRIMARY if finder.waits_on(viewer) else "text"
        yield Offer([Button(_("Tell the others"), "tell-clue", (finding.pk,), style=style, described=described)])


def tell(actor: Actor, finding_id: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        finding = change.own(Finding, finding_id)
        require(tell_offers(finding, change.actor), "tell-clue", otherwise=_("That has been told already."))
        assert finding.character
        finding.told = True
        fact = Told(finding.character.named, Named(finding.page_id, finding.page_copy.name))
        card = change.open_card(card_of(finding.page_copy), fact, TABLE)
        unread.tell_players(change)
    return card


def take_back(actor: Actor, finding_id: int) -> Entry:
    with preparing(actor) as change:
        finding = change.load(Finding, finding_id)
        finding.removed = True
        for card in cards_of(finding):
            change.track(card).undone = True
        change.log(TookClue(finding.title), GM_ONLY)
    return change.entry


def cards_of(finding: Finding) -> list[Entry]:
    """Those on which it was found and told, which both quote it. An imported finding has neither."""
    if finding.card is None:
        return []
    later = Entry.objects.filter(campaign_id=finding.campaign_id, revision__gt=finding.card.revision, undone=False)
    told = later.filter(fact__kind=Told.__struct_config__.tag, fact__clue__id=finding.page_id)
    return [finding.card, *(told.filter(fact__who__id=finding.character_id) if finding.told else [])]
