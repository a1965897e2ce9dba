"""What is true of every page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from games.access import phone_of

Handler = Callable[[HttpRequest], HttpResponse]


def private_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # A thread serves many groups in turn, and must not keep the last one's time zone.
        timezone.deactivate()
        response = get_response(request)
        # Back must show the game as it is now, not as it was.
        response.setdefault("Cache-Control", "no-store")
        response["X-Robots-Tag"] = "noindex, nofollow"
        patch_vary_headers(response, ["HX-Request"])
        phone = phone_of(request)
        # Only whole pages renew the cookie. A slow poll would put back an older list of links.
        is_page = "HX-Request" not in request.headers and "html" in response.get("Content-Type", "")
        if phone.changed or (phone.tokens and is_page):
            phone.save(response)
        return response

    return middleware
