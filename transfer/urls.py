from django.urls import include, path

from transfer.views import downloads, imports

in_campaign = [
    path("files/", imports.files_page, name="files"),
    path("files/preview/", imports.preview, name="import-preview"),
    path("files/import/", imports.import_into, name="import"),
    path("files/copy/", imports.copy_tray, name="copy-library"),
    path("files/campaign.json", downloads.campaign, name="export-campaign"),
    path("files/pack.json", downloads.pack, name="export-pack"),
    path("files/mysteries/<int:page_id>.json", downloads.mystery, name="export-mystery"),
    path("files/log.csv", downloads.log_as_csv, name="export-log"),
    path("files/log.xlsx", downloads.log, name="xlsx-log"),
    path("files/template.csv", downloads.template_as_csv, name="csv-template"),
    path("files/template.xlsx", downloads.template, name="xlsx-template"),
    path("files/library/<key>.xlsx", downloads.shelf, name="export-shelf"),
    path("characters/<int:sheet_id>/export/", downloads.character, name="export-character"),
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(in_campaign)),
    path("import/", imports.import_campaign, name="import-campaign"),
]
