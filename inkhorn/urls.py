from django.conf import settings
from django.contrib import admin
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path


def healthz(request: HttpRequest) -> HttpResponse:
    connection.cursor().close()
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
