"""Pictures. Each function takes a viewer who has been let in, as a member or as a television."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns import framing, pictures
from campaigns.actor import Actor
from campaigns.models import Picture
from table.forms.shared import FramingForm


def picture(request: HttpRequest, viewer: Actor, token: str) -> HttpResponse:
    return picture_response(bytes(Picture.objects.get(campaign=viewer.campaign, token=token).content))


def thumbnail(request: HttpRequest, viewer: Actor, token: str, size: str) -> HttpResponse:
    if size not in pictures.THUMBNAILS:
        raise Http404
    return picture_response(pictures.thumbnail(viewer.campaign, token, size))


def face(request: HttpRequest, viewer: Actor, token: str, **asked: int) -> HttpResponse:
    if not FramingForm({"token": token, **asked}).is_valid():
        raise Http404
    portrait = pictures.thumbnail(viewer.campaign, token, "card")
    return picture_response(framing.cut_out(portrait, framing.Framing(**asked)))


def picture_response(content: bytes) -> HttpResponse:
    forever = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(content, content_type="image/webp", headers=forever)
