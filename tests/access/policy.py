"""Who may use each route. A route that is missing here fails the walk."""

from django.urls import get_resolver

ANYONE, LINK, ACCOUNT, MEMBER, PLAYER, GM = "anyone", "link", "account", "member", "player", "gm"

NAMED = {
    # Some take a secret token in place of a sign-in.
    ANYONE: "home rules odds-vaesen odds-knack odds-knack-wound odds-knack-duel "
    "sign-in sign-out healthz join reset first-run",
    LINK: "tv: television live picture thumbnail face",  # See tests/table/test_television.py.
    ACCOUNT: "password import-campaign notifications",
    # Any member, who still sees and changes only the rows that are open to them.
    MEMBER: """
        campaign sheet party more own-rules calls-seen
        live picture thumbnail create-character history print cast television fight library
        shelf rollable roll-table export-shelf export-pack xlsx-log xlsx-template
        journal add-page journal-page page-history illustrate log card say dice roll-plain real-dice
        edit editor remove files import-preview import export-campaign export-log csv-template export-character
        put-away share face thing voices
        story print-story print-page person note-page note-person pin chapters search link-choices tick-box
        vaesen:home-picture
        vaesen:headquarters vaesen:headquarters-history vaesen:establish vaesen:plan vaesen:buy
        vaesen:plan-from-library
        vaesen:d66 vaesen:injury-d66 vaesen:flee-sixes vaesen:free-sixes
        knack:roll-real knack:health-real knack:heal-real
    """,
    # The GM, or the player of the character in question.
    PLAYER: """
        guide suggest take edit-sheet portrait withdraw drop-helper finish-turn combatant undo shelve hand
        emblems framing frame use hand-tray board voice tell-clue
        vaesen: roll condition setup sixes skills clear add-item roll-injury archetype spend-xp raise-skill learn-talent
        push push-sixes excel save shake give stipulate first-aid care recover pick-give pick-shake pick-first_aid
        pick-care pick-recover swap prompt prompt-sixes answer help stand goal answer-injury aim attack flee free let-go
        pick-up defence defend effect drive deal pick-footwork pick-target target footwork get-away
        trade move tick add-dice needed pick-memento memento add-thing rebuff answer-attack
        advantage shop purchase xp-questions answer-xp
        knack: roll setup skills health add-ratings add-equipment healer waits heal cement adjust prompt answer
        answer-health answer-day assist add-assistant strike setup-against pair resistance
    """,
    GM: """
        screen hand-over create-npc reveal duplicate next-turn next-round last-turn last-round end-fight fight-tray
        fight-history prepare encounter add-tray add-combatant start-fight remove-combatant out
        library-history add-entry set-cell roll-d66 add-result update-copies copy-across copy-library
        take-turn drop-turn foe television-link make-television-link revoke-television-link clear-television
        show take-back settings configure archive delete restore invites invite revoke role remove-member
        add-mystery start-mystery end-mystery add-to-mystery file-page lay-clue
        mark-central add-part remove-part add-step tick-step
        places set-scene show-to-all give-tray give-clue clues give-for-roll take-clue game-night rewrite lock
        export-mystery connect-discord disconnect-discord
        vaesen: allow tell refuse-goal request-tray fear-tray fear-of xp-tray redraw request next-day
        award-xp end-mystery reorder ask-xp add-threat discover
        knack: harm damage death-test dead down healed earlier later exchanges request-tray request clock advance
        throw-the-rest impose flesh-out penalty impose-penalty
    """,
}


def names(text):
    """A word that ends in a colon is the namespace of those after it."""
    namespace = ""
    for word in text.split():
        if word.endswith(":"):
            namespace = word
        else:
            yield namespace + word


POLICY = {name: who for who, text in NAMED.items() for name in names(text)}


def routes(patterns=None, namespace="", prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            inner = namespace + (f"{each.namespace}:" if each.namespace else "")
            yield from routes(each.url_patterns, inner, prefix + str(each.pattern))
        else:
            yield f"{namespace}{each.name}", prefix + str(each.pattern)
