"""What a phone needs to install the app."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Spades Scorekeeper",
        "short_name": "Spades",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f2e9",
        "theme_color": "#12402f",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker covers only the addresses below its own."""
    return render(request, "shared/service-worker.js", content_type="text/javascript")
