from importlib import import_module

from django.urls import URLPattern, URLResolver, include, path

from table.games import GAMES
from table.views import cast, home, journal, library, log, pages, public, settings, sheets

game_urls = {slug: import_module(f"table.{slug}.urls") for slug in GAMES}

in_campaign: list[URLPattern | URLResolver] = [
    path("", home.campaign, name="campaign"),
    path("characters/<int:subject>/", pages.page, {"name": "sheet"}, name="sheet"),
    *(path(f"{slug}/", include((urls.in_campaign, slug))) for slug, urls in game_urls.items()),
    path("screen/", pages.page, {"name": "screen"}, name="screen"),
    path("party/", pages.page, {"name": "party"}, name="party"),
    path("more/", pages.page, {"name": "more"}, name="more"),
    path("live/", pages.poll, name="live"),
    path("pictures/<token>.webp", pages.picture, name="picture"),
    path("characters/", sheets.create, name="create-character"),
    path("characters/<int:subject>/new/", pages.page, {"name": "guide"}, name="guide"),
    path("characters/<int:sheet_id>/suggest/", library.suggest, name="suggest"),
    path("characters/<int:sheet_id>/take/", library.take, name="take"),
    path("characters/<int:subject>/edit/", pages.page, {"name": "edit"}, name="edit-sheet"),
    path("characters/<int:sheet_id>/history/", pages.sheet_history, name="history"),
    path("characters/<int:sheet_id>/portrait/", sheets.portrait, name="portrait"),
    path("characters/<int:sheet_id>/player/", sheets.hand_over, name="hand-over"),
    path("rows/<label>/<int:pk>/", sheets.edit, name="edit"),
    path("rows/<label>/<int:pk>/editor/", sheets.editor, name="editor"),
    path("rows/<label>/<int:pk>/remove/", sheets.remove, name="remove"),
    path("cast/", pages.page, {"name": "cast"}, name="cast"),
    path("cast/new/", cast.create, name="create-npc"),
    path("cast/<int:sheet_id>/reveal/", cast.reveal, name="reveal"),
    path("cast/<int:sheet_id>/duplicate/", cast.duplicate, name="duplicate"),
    path("prompts/<int:prompt_id>/withdraw/", cast.withdraw, name="withdraw"),
    path("helpers/<int:helper_id>/drop/", cast.drop_helper, name="drop-helper"),
    path("library/", pages.page, {"name": "library"}, name="library"),
    path("library/history/", pages.topic_history, {"topic": "library"}, name="library-history"),
    path("library/new/", library.add, name="add-to-library"),
    path("things/<int:thing_id>/shelve/", library.shelve, name="shelve"),
    path("things/<int:thing_id>/hand/", library.hand, name="hand"),
    path("journal/", pages.page, {"name": "journal"}, name="journal"),
    path("journal/new/", journal.add_page, name="add-page"),
    path("journal/<int:subject>/", pages.page, {"name": "leaf"}, name="leaf"),
    path("journal/<int:page_id>/history/", pages.leaf_history, name="leaf-history"),
    path("journal/<int:page_id>/share/", journal.share, name="share"),
    path("journal/<int:page_id>/picture/", journal.illustrate, name="illustrate"),
    path("journal/<int:page_id>/show/", journal.show, name="show"),
    path("handouts/<int:handout_id>/away/", journal.put_away, name="put-away"),
    path("log/", pages.log, name="log"),
    path("log/<int:entry_id>/", log.card_tray, name="card"),
    path("log/<int:entry_id>/undo/", log.undo, name="undo"),
    path("say/", log.say, name="say"),
    path("dice/", log.dice_tray, name="dice"),
    path("dice/roll/", log.roll_plain, name="roll-plain"),
    path("dice/real/", log.real_dice, name="real-dice"),
    path("settings/", settings.page, name="settings"),
    path("settings/save/", settings.configure, name="configure"),
    path("settings/archive/", settings.archive, name="archive"),
    path("settings/delete/", settings.delete, name="delete"),
    path("invites/", settings.invite_tray, name="invites"),
    path("invites/new/", settings.invite, name="invite"),
    path("invites/<int:invite_id>/revoke/", settings.revoke, name="revoke"),
    path("members/<int:member_id>/role/", settings.set_role, name="role"),
    path("members/<int:member_id>/remove/", settings.remove_member, name="remove-member"),
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(in_campaign)),
    path("", home.home, name="home"),
    path("join/<token>/", home.join, name="join"),
    path("rules/<game>/", public.rules, name="rules"),
    *(path(f"odds/{slug}/", include(urls.odds)) for slug, urls in game_urls.items()),
]
