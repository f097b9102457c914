from django.urls import path

from table.knack.rendering import trays
from table.knack.rendering.sheet import skills
from table.knack.views import fights, harm, rolls, sheet
from table.knack.views.odds import DUEL, TEST, WOUND
from table.views.pages import gm_tray, sheet_tray, tray_route
from table.views.public import odds_page

odds = [
    path("", odds_page, {"odds": TEST}, name="odds-knack"),
    path("wound/", odds_page, {"odds": WOUND}, name="odds-knack-wound"),
    path("duel/", odds_page, {"odds": DUEL}, name="odds-knack-duel"),
]

TRAYS = "knack/gm_trays.html"

in_campaign = [
    path("<int:sheet_id>/roll/", rolls.roll, name="roll"),
    path("<int:row_id>/roll/real/", rolls.real_dice, {"route": "knack:roll"}, name="roll-real"),
    path("<int:sheet_id>/setup/", rolls.setup, name="setup"),
    tray_route("<int:sheet_id>/skills/", "skills", sheet_tray, rolls.TRAYS, "skills", skills),
    path("<int:sheet_id>/health/", rolls.roll_health, name="health"),
    path("<int:row_id>/health/real/", rolls.real_dice, {"route": "knack:health"}, name="health-real"),
    path("<int:sheet_id>/ratings/", sheet.add_ratings, name="add-ratings"),
    path("<int:sheet_id>/equipment/", sheet.add_equipment, name="add-equipment"),
    tray_route("<int:sheet_id>/harm/", "harm", gm_tray, TRAYS, "harm", trays.harm_tray),
    path("<int:sheet_id>/damage/", harm.deal_damage, name="damage"),
    path("<int:sheet_id>/death-test/", harm.call_death_test, name="death-test"),
    path("<int:sheet_id>/dead/", harm.declare, {"state": "dead"}, name="dead"),
    path("<int:sheet_id>/down/", harm.declare, {"state": "down"}, name="down"),
    path("<int:sheet_id>/healer/", harm.choose_healer, name="healer"),
    path("<int:sheet_id>/waits/", harm.set_waiting, name="waits"),
    path("wounds/<int:wound_id>/heal/", harm.try_healing, name="heal"),
    path("wounds/<int:row_id>/heal/real/", rolls.real_dice, {"route": "knack:heal"}, name="heal-real"),
    path("wounds/<int:wound_id>/healed/", harm.heal_outright, name="healed"),
    path("rolls/<int:roll_id>/cement/", rolls.cement, name="cement"),
    path("rolls/<int:roll_id>/adjust/", rolls.adjust, name="adjust"),
    path("rolls/<int:roll_id>/resistance/", rolls.set_resistance, name="resistance"),
    path("prompts/<int:prompt_id>/", rolls.prompt_setup, name="prompt"),
    path("prompts/<int:prompt_id>/answer/", rolls.answer, name="answer"),
    path("prompts/<int:prompt_id>/health/", harm.answer_health, name="answer-health"),
    path("prompts/<int:prompt_id>/day/", harm.answer_day, name="answer-day"),
    path("prompts/<int:prompt_id>/assist/<int:sheet_id>/", rolls.assist, name="assist"),
    path("prompts/<int:prompt_id>/impose/", rolls.impose, name="impose"),
    path("<int:sheet_id>/flesh-out/", sheet.flesh_out, name="flesh-out"),
    path("prompts/<int:prompt_id>/assistant/", rolls.add_assistant, name="add-assistant"),
    path("<int:sheet_id>/strike/<int:opponent_id>/", fights.strike, name="strike"),
    path("<int:sheet_id>/setup/<int:opponent_id>/", rolls.setup, name="setup-against"),
    path("combatants/<int:combatant_id>/earlier/", fights.move, {"steps": -1}, name="earlier"),
    path("combatants/<int:combatant_id>/later/", fights.move, {"steps": 1}, name="later"),
    path("combatants/<int:combatant_id>/pair/", fights.pair, name="pair"),
    path("rolls/<int:roll_id>/penalty/", rolls.set_penalty, name="penalty"),
    path("prompts/<int:prompt_id>/penalty/", rolls.impose_penalty, name="impose-penalty"),
    path("exchanges/", fights.resolve_npcs, name="exchanges"),
    tray_route("request/", "request-tray", gm_tray, TRAYS, "request", trays.request_tray),
    path("request/send/", rolls.request_test, name="request"),
    tray_route("clock/", "clock", gm_tray, TRAYS, "clock", trays.clock_tray),
    path("clock/advance/", harm.advance_clock, name="advance"),
    path("clock/<int:card_id>/throw/", harm.throw_the_rest, name="throw-the-rest"),
]
