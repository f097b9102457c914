from collections.abc import Callable
from importlib import import_module

from django.urls import URLPattern, URLResolver, include, path

from table.game import GAMES
from table.rendering.face_trays import emblem_tray, framing_tray
from table.rendering.fights import menu
from table.rendering.sheets import foe
from table.views import (
    cast,
    fights,
    home,
    journal,
    library,
    log,
    pages,
    pictures,
    public,
    settings,
    sheets,
    shelves,
    television,
)
from table.views.web import View, member_required

game_urls = {slug: import_module(f"table.{slug}.urls") for slug in GAMES}

FACES = "table/face_trays.html"


def picture_routes(guard: Callable[[View], View]) -> list[URLPattern]:
    return [
        path("pictures/<token>.webp", guard(pictures.picture), name="picture"),
        path("pictures/<token>/<size>.webp", guard(pictures.thumbnail), name="thumbnail"),
        path("faces/<token>/<int:x>/<int:y>/<int:zoom>.webp", guard(pictures.face), name="face"),
    ]


by_link = [
    path("", television.page, name="television"),
    path("live/", television.poll, name="live"),
    *picture_routes(television.link_required),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("", home.campaign, name="campaign"),
    path("characters/<int:subject>/", pages.page, {"name": "sheet"}, name="sheet"),
    *(path(f"{slug}/", include((urls.in_campaign, slug))) for slug, urls in game_urls.items()),
    path("screen/", pages.page, {"name": "screen"}, name="screen"),
    path("party/", pages.page, {"name": "party"}, name="party"),
    path("more/", pages.page, {"name": "more"}, name="more"),
    path("live/", pages.poll, name="live"),
    *picture_routes(member_required),
    path("tv/<link>/", include((by_link, "tv"))),
    path("television/link/", television.link_tray, name="television-link"),
    path("television/link/new/", television.make_link, name="make-television-link"),
    path("television/link/<int:link_id>/revoke/", television.revoke_link, name="revoke-television-link"),
    path("television/clear/", television.clear, name="clear-television"),
    pages.tray_route("characters/<int:sheet_id>/emblem/", "emblems", pages.sheet_tray, FACES, "emblems", emblem_tray),
    pages.tray_route("characters/<int:sheet_id>/frame/", "framing", pages.sheet_tray, FACES, "framing", framing_tray),
    path("characters/<int:sheet_id>/frame/save/", sheets.frame_portrait, name="frame"),
    pages.tray_route("cast/<int:sheet_id>/", "foe", pages.gm_tray, "table/cast_regions.html", "foe", foe),
    path("rows/<label>/<int:pk>/read/", library.thing_tray, name="thing"),
    path("rows/<label>/<int:pk>/use/", library.use, name="use"),
    path("rows/<label>/<int:pk>/hand/to/", library.hand_tray, name="hand-tray"),
    path("combatants/<int:combatant_id>/board/", fights.board_tray, name="board"),
    path("characters/", sheets.create, name="create-character"),
    path("characters/<int:subject>/new/", pages.page, {"name": "guide"}, name="guide"),
    path("characters/<int:sheet_id>/suggest/", library.suggest, name="suggest"),
    path("characters/<int:sheet_id>/take/<label>/", library.take, name="take"),
    path("characters/<int:subject>/edit/", pages.page, {"name": "edit"}, name="edit-sheet"),
    path("characters/<int:sheet_id>/history/", pages.sheet_history, name="history"),
    path("characters/<int:sheet_id>/portrait/", sheets.portrait, name="portrait"),
    path("characters/<int:sheet_id>/player/", sheets.hand_over, name="hand-over"),
    path("rows/<label>/<int:pk>/", sheets.edit, name="edit"),
    path("rows/<label>/<int:pk>/editor/", sheets.editor, name="editor"),
    path("rows/<label>/<int:pk>/remove/", sheets.remove, name="remove"),
    path("cast/", pages.listing, {"name": "cast"}, name="cast"),
    path("cast/new/", cast.create, name="create-npc"),
    path("cast/<int:sheet_id>/reveal/", cast.reveal, name="reveal"),
    path("cast/<int:sheet_id>/duplicate/", cast.duplicate, name="duplicate"),
    path("prompts/<int:prompt_id>/withdraw/", cast.withdraw, name="withdraw"),
    path("helpers/<int:helper_id>/drop/", cast.drop_helper, name="drop-helper"),
    path("television/", pages.page, {"name": "television"}, name="television"),
    path("fight/", pages.page, {"name": "fight"}, name="fight"),
    path("fight/next/", fights.step, name="next-turn"),
    path("fight/next-round/", fights.step, {"whole": True}, name="next-round"),
    path("fight/back/", fights.step_back, name="last-turn"),
    path("fight/back-round/", fights.step_back, {"whole": True}, name="last-round"),
    path("fight/done/", fights.finish, name="finish-turn"),
    path("fight/end/", fights.end, name="end-fight"),
    pages.tray_route("fight/more/", "fight-tray", pages.gm_tray, fights.TRAYS, "menu", menu),
    path("fight/history/", pages.topic_history, {"topic": "fight", "gm_only": True}, name="fight-history"),
    path("encounters/", fights.prepare, name="prepare"),
    path("encounters/<int:subject>/", pages.page, {"name": "encounter"}, name="encounter"),
    path("encounters/<int:encounter_id>/who/", fights.add_tray, name="add-tray"),
    path("encounters/<int:encounter_id>/add/", fights.add, name="add-combatant"),
    path("encounters/<int:encounter_id>/start/", fights.start, name="start-fight"),
    path("combatants/<int:combatant_id>/", fights.combatant_tray, name="combatant"),
    path("combatants/<int:combatant_id>/remove/", fights.remove, name="remove-combatant"),
    path("combatants/<int:combatant_id>/out/", fights.set_out, name="out"),
    path("combatants/<int:combatant_id>/turn/<int:nth>/taken/", fights.settle_turn, {"taken": True}, name="take-turn"),
    path("combatants/<int:combatant_id>/turn/<int:nth>/drop/", fights.settle_turn, {"taken": False}, name="drop-turn"),
    path("library/", shelves.first_shelf, name="library"),
    path("library/history/", pages.topic_history, {"topic": "library", "gm_only": True}, name="library-history"),
    path("library/<key>/", shelves.shelf, name="shelf"),
    path("library/<key>/new/", shelves.add, name="add-entry"),
    path("library/<key>/roll/", shelves.roll_d66, name="roll-d66"),
    path("library/<key>/<int:pk>/", shelves.set_cell, name="set-cell"),
    path("tables/<int:table_id>/", shelves.rollable, name="rollable"),
    path("tables/<int:table_id>/new/", shelves.add_result, name="add-result"),
    path("tables/<int:table_id>/roll/", shelves.roll, name="roll-table"),
    path("rows/<label>/<int:pk>/copies/", shelves.update_copies, name="update-copies"),
    path("cast/<int:sheet_id>/copy/", cast.copy_across, name="copy-across"),
    path("rows/<label>/<int:pk>/shelve/", library.shelve, name="shelve"),
    path("rows/<label>/<int:pk>/hand/", library.hand, name="hand"),
    path("journal/", pages.listing, {"name": "journal"}, name="journal"),
    path("journal/new/", journal.add_page, name="add-page"),
    path("journal/<int:subject>/", pages.page, {"name": "journal-page"}, name="journal-page"),
    path("journal/<int:page_id>/history/", pages.page_history, name="page-history"),
    path("journal/<int:page_id>/share/", journal.share, name="share"),
    path("journal/<int:page_id>/picture/", journal.illustrate, name="illustrate"),
    path("journal/<int:page_id>/show/", journal.show, name="show"),
    path("handouts/<int:handout_id>/away/", journal.put_away, name="put-away"),
    path("handouts/<int:handout_id>/back/", journal.take_back, name="take-back"),
    path("log/", pages.log, name="log"),
    path("log/<int:entry_id>/", log.card_tray, name="card"),
    path("log/<int:entry_id>/undo/", log.undo, name="undo"),
    path("say/", log.say, name="say"),
    path("say/as/", log.voices_tray, name="voices"),
    path("say/as/<int:sheet_id>/", log.voice, name="voice"),
    path("dice/", log.dice_tray, name="dice"),
    path("dice/roll/", log.roll_plain, name="roll-plain"),
    path("dice/real/", log.real_dice, name="real-dice"),
    path("settings/", settings.page, name="settings"),
    path("settings/save/", settings.configure, name="configure"),
    path("settings/archive/", settings.archive, name="archive"),
    path("settings/delete/", settings.delete, name="delete"),
    path("settings/restore/<int:sheet_id>/", settings.restore_character, name="restore"),
    path("characters/<int:sheet_id>/print/", pages.printed, name="print"),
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
