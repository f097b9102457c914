from django.urls import path

from table.vaesen import cards, fights, group, rolls, sheet
from table.vaesen.odds import page as odds_page
from table.views.pages import gm_tray, page, sheet_tray, topic_history

odds = [path("", odds_page, name="odds-vaesen")]

PICKERS = ("give", "shake", "first_aid", "care", "recover")
GM_TRAYS = ("request", "fear", "xp")

in_campaign = [
    path("<int:sheet_id>/roll/", rolls.roll, name="roll"),
    path("<int:sheet_id>/conditions/<condition>/", sheet.set_condition, name="condition"),
    path("<int:sheet_id>/setup/", rolls.setup, {"macro": "setup"}, name="setup"),
    path("<int:sheet_id>/sixes/", rolls.setup, {"macro": "sixes"}, name="sixes"),
    path("<int:sheet_id>/skills/", sheet_tray, {"template": "vaesen/trays.html", "macro": "skills"}, name="skills"),
    path("<int:sheet_id>/clear/", sheet.clear_conditions, name="clear"),
    path("<int:sheet_id>/items/", sheet.add_item, name="add-item"),
    path("<int:sheet_id>/injury/", sheet.roll_injury, name="roll-injury"),
    path("<int:sheet_id>/archetype/", sheet.choose_archetype, name="archetype"),
    path("<int:sheet_id>/xp/", sheet_tray, {"template": "vaesen/edit.html", "macro": "spend_xp"}, name="spend-xp"),
    path("<int:sheet_id>/xp/skill/", sheet.raise_skill, name="raise-skill"),
    path("<int:sheet_id>/xp/talent/", sheet.learn_talent, name="learn-talent"),
    path("rolls/<int:roll_id>/push/", cards.push, name="push"),
    path("rolls/<int:roll_id>/push/sixes/", cards.push_sixes, name="push-sixes"),
    path("rolls/<int:roll_id>/dice/", cards.add_dice, name="add-dice"),
    path("rolls/<int:roll_id>/needed/", cards.set_needed, name="needed"),
    path("rolls/<int:roll_id>/allow/", cards.allow, name="allow"),
    path("rolls/<int:roll_id>/tell/", cards.tell_difficulty, name="tell"),
    path("rolls/<int:roll_id>/excel/", cards.excel, name="excel"),
    path("rolls/<int:roll_id>/save/", cards.save_die, name="save"),
    path("rolls/<int:roll_id>/shake/", cards.shake, name="shake"),
    path("rolls/<int:roll_id>/give/", cards.give, name="give"),
    path("rolls/<int:roll_id>/stipulate/", cards.stipulate, name="stipulate"),
    path("rolls/<int:roll_id>/first-aid/<int:sheet_id>/", cards.first_aid, name="first-aid"),
    path("rolls/<int:roll_id>/care/", cards.share_care, name="care"),
    path("rolls/<int:roll_id>/recover/", cards.recover, name="recover"),
    *(
        path(f"rolls/<int:roll_id>/pick/{name}/", cards.picker, {"macro": name}, name=f"pick-{name}")
        for name in PICKERS
    ),
    path("harm/<int:harm_id>/<old>/<new>/", cards.swap, name="swap"),
    path("prompts/<int:prompt_id>/", rolls.prompt_setup, {"macro": "setup"}, name="prompt"),
    path("prompts/<int:prompt_id>/sixes/", rolls.prompt_setup, {"macro": "sixes"}, name="prompt-sixes"),
    path("prompts/<int:prompt_id>/answer/", rolls.answer, name="answer"),
    path("prompts/<int:prompt_id>/help/<int:sheet_id>/", rolls.give_help, name="help"),
    path("prompts/<int:prompt_id>/stand/", rolls.stand, name="stand"),
    path("prompts/<int:prompt_id>/goal/", rolls.state_goal, name="goal"),
    path("prompts/<int:prompt_id>/refuse/", rolls.refuse_goal, name="refuse-goal"),
    path("prompts/<int:prompt_id>/injury/", cards.answer_injury, name="answer-injury"),
    *(
        path(f"{name}/", gm_tray, {"template": "vaesen/gm_trays.html", "macro": name}, name=f"{name}-tray")
        for name in GM_TRAYS
    ),
    path("<int:sheet_id>/fear/", gm_tray, {"template": "vaesen/gm_trays.html", "macro": "fear"}, name="fear-of"),
    path("<int:sheet_id>/aim/", fights.attack_tray, name="aim"),
    path("<int:sheet_id>/attack/", fights.attack, name="attack"),
    path("<int:sheet_id>/flee/", fights.flee, name="flee"),
    path(
        "<int:sheet_id>/flee/sixes/", fights.sixes_tray, {"route": "vaesen:flee", "test": "agility"}, name="flee-sixes"
    ),
    path("<int:sheet_id>/free/", fights.break_free, name="free"),
    path("<int:sheet_id>/free/sixes/", fights.sixes_tray, {"route": "vaesen:free", "test": "force"}, name="free-sixes"),
    path("<int:sheet_id>/let-go/", fights.let_go, name="let-go"),
    path("items/<int:item_id>/pick-up/", fights.pick_up, name="pick-up"),
    path("prompts/<int:prompt_id>/defence/", fights.defence_tray, name="defence"),
    path("prompts/<int:prompt_id>/defend/", fights.defend, name="defend"),
    path("attacks/<int:attack_id>/buy/<effect>/", fights.buy, name="effect"),
    path("attacks/<int:attack_id>/drive/", fights.drive_tray, name="drive"),
    path("attacks/<int:attack_id>/deal/", fights.deal, name="deal"),
    path("rolls/<int:roll_id>/footwork/", fights.roll_tray, {"macro": "footwork"}, name="pick-footwork"),
    path("rolls/<int:roll_id>/targets/", fights.roll_tray, {"macro": "whom"}, name="pick-target"),
    path("rolls/<int:roll_id>/target/", fights.aim, name="target"),
    path("rolls/<int:roll_id>/footwork/<effect>/", fights.footwork, name="footwork"),
    path("rolls/<int:roll_id>/escape/", fights.get_away, name="get-away"),
    path("combatants/<int:combatant_id>/trade/", fights.trade, name="trade"),
    path("combatants/<int:combatant_id>/redraw/", fights.redraw, name="redraw"),
    path("combatants/<int:combatant_id>/move/", fights.move, name="move"),
    path("combatants/<int:combatant_id>/tick/", fights.tick, name="tick"),
    path("request/send/", rolls.request_test, name="request"),
    path("game-night/", group.start_game_night, name="game-night"),
    path("next-day/", group.next_day, name="next-day"),
    path("xp/award/", group.award_xp, name="award-xp"),
    path("end-mystery/", group.end_mystery, name="end-mystery"),
    path("archetypes/", group.add_archetype, name="add-archetype"),
    path("headquarters/", page, {"name": "headquarters"}, name="headquarters"),
    path("headquarters/history/", topic_history, {"topic": "headquarters"}, name="headquarters-history"),
    path("headquarters/new/", group.establish, name="establish"),
    path("headquarters/upgrades/", group.plan, name="plan"),
    path("headquarters/upgrades/<int:upgrade_id>/buy/", group.buy, name="buy"),
]
