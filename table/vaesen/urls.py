from django.urls import path

from table.vaesen import rolls, sheet
from table.vaesen.odds import page as odds_page
from table.views.pages import sheet_tray

odds = [path("", odds_page, name="odds-vaesen")]

in_campaign = [
    path("<int:sheet_id>/roll/", rolls.roll, name="roll"),
    path("<int:sheet_id>/conditions/<condition>/", sheet.set_condition, name="condition"),
    path("<int:sheet_id>/setup/", rolls.setup, {"macro": "setup"}, name="setup"),
    path("<int:sheet_id>/sixes/", rolls.setup, {"macro": "sixes"}, name="sixes"),
    path("<int:sheet_id>/skills/", sheet_tray, {"template": "vaesen/trays.html", "macro": "skills"}, name="skills"),
    path("<int:sheet_id>/clear/", sheet.clear_conditions, name="clear"),
    path("<int:sheet_id>/items/", sheet.add_item, name="add-item"),
    path("rolls/<int:roll_id>/push/", rolls.push, name="push"),
    path("rolls/<int:roll_id>/push/sixes/", rolls.push_sixes, name="push-sixes"),
    path("rolls/<int:roll_id>/dice/", rolls.add_dice, name="add-dice"),
    path("rolls/<int:roll_id>/needed/", rolls.set_needed, name="needed"),
    path("rolls/<int:roll_id>/allow/", rolls.allow, name="allow"),
]
