from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path

from campaigns.models import Campaign
from inkhorn import database


def healthz(request: HttpRequest) -> HttpResponse:
    if not database.is_in_place():
        return HttpResponse("The database file is gone.", status=503, content_type="text/plain")
    Campaign.objects.exists()
    return HttpResponse("ok", content_type="text/plain")


urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("inkhorn.demo.urls")) if settings.DEMO else path("admin/", admin.site.urls),
    path("", include("table.urls")),
    path("", include("transfer.urls")),
    path("", include("accounts.urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = "table.views.errors.bad_request"
handler403 = "table.views.errors.forbidden"
handler404 = "table.views.errors.not_found"
handler500 = "table.views.errors.server_error"
