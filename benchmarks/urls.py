"""The least that Django can do on the same server, with the same middleware and database."""

from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from games.models import Group
from scorekeeper import urls

_LINE = engines["django"].from_string("<p>Row {{ pk }}</p>")
_PAGE = engines["django"].from_string(
    '<!DOCTYPE html><meta name="viewport" content="width=device-width">'
    """<link rel="stylesheet" href="{% static 'css/review.css' %}"><h1>A bare page</h1>"""
)


def insert(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_LINE.render({"pk": Group.objects.create().pk}))


def query(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=204 if Group.objects.filter(pk=1).exists() else 404)


def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_PAGE.render({}))


urlpatterns = [
    *urls.urlpatterns,
    path("bare/insert", insert),
    path("bare/query", query),
    path("bare/page", page),
]
