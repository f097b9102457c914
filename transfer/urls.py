from django.urls import include, path

from transfer import views

in_campaign = [
    path("files/", views.files_page, name="files"),
    path("files/preview/", views.preview, name="import-preview"),
    path("files/import/", views.import_into, name="import"),
    path("files/campaign.json", views.export_campaign, name="export-campaign"),
    path("files/log.csv", views.export_log, name="export-log"),
    path("files/template.csv", views.template, name="csv-template"),
    path("characters/<int:sheet_id>/export/", views.export_character, name="export-character"),
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(in_campaign)),
    path("import/", views.import_campaign, name="import-campaign"),
]
