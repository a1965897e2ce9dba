"""Export, and import with its preview."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.access import Membership
from games.core.errors import Impossible
from games.models import Import, Role
from games.services.groups import groups, rulesets
from games.services.transfer import exports, imports
from games.services.transfer.options import ImportOptions
from games.web.shared.answers import check_may_make_group, form_status, group_page, posted, pressed
from games.web.shared.once import View, lands_once
from games.web.transfer.forms import OptionsForm, UploadForm

_STEP_SECONDS = 1.5


@require_safe
def export(request: HttpRequest, group: int) -> StreamingHttpResponse:
    own = access.membership(request, group).group
    name = f"{slugify(own.name) or 'spades'}-{own.tonight}"
    file_format, rows = request.GET.get("as", "jsonl"), request.GET.get("rows", "match")
    if file_format not in exports.FORMATS or rows not in exports.TEMPLATES:
        raise Http404
    shape = "" if file_format == "jsonl" else f"-by-{rows}"
    disposition = content_disposition_header(True, f"{name}{shape}.{file_format}") or ""
    return StreamingHttpResponse(
        exports.export(own, file_format, rows),
        content_type=exports.FORMATS[file_format],
        headers={"Content-Disposition": disposition},
    )


@require_safe
def template(request: HttpRequest, rows: str) -> HttpResponse:
    if rows not in exports.TEMPLATES:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="spades-template-by-{rows}.csv"'}
    return HttpResponse(
        exports.as_file(exports.TEMPLATES[rows], "csv"),
        content_type=exports.FORMATS["csv"],
        headers=headers,
    )


@require_POST
@lands_once
def begin(request: HttpRequest) -> HttpResponse:
    """For a group that arrives with its history before it has played a game here."""
    phone = access.phone_of(request)
    if (group := phone.owned_group) is None:
        check_may_make_group(request)
        phone.remember(groups.link_for(group := groups.create(), Role.OWNER))
    return redirect("transfer", group.pk)


@lands_once
def transfer(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(
        request, group, Role.SCORER if request.method == "POST" else Role.WATCHER
    )
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        source = imports.draft(member.group, file.name, file.read())
        return redirect("import", group, source.pk)
    earlier = member.group.imports.filter(reading__gt=0).defer("data", "preview").order_by("-pk")
    return group_page(
        request,
        member,
        "group",
        "transfer/transfer.html",
        {"form": form, "imports": earlier},
        form_status(form),
    )


def _source(request: HttpRequest, group: int, pk: int) -> tuple[Membership, Import]:
    member = access.membership(request, group, Role.SCORER)
    return member, get_object_or_404(member.group.imports.defer("data"), pk=pk)


def review(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    member, source = _source(request, group, pk)
    if not source.reading:
        # Here rather than with the upload, since reading is slow and the upload holds the lock.
        imports.preview(source, ImportOptions())
        source.refresh_from_db()
    if source.status != Import.Status.DRAFT:
        context: dict[str, object] = {
            "source": source,
            "done": imports.progress(source),
            "hidden": source.matches.filter(staged=True).count(),
            "rematches": imports.rematches_left(source),
        }
        return group_page(request, member, "group", "transfer/import_progress.html", context)
    form = OptionsForm(source, rulesets.choices(member.group, None)[0], posted(request))
    if not form.is_valid():
        context = {"source": source, "preview": source.preview, "form": form}
        return group_page(
            request, member, "group", "transfer/import_preview.html", context, form_status(form)
        )
    try:
        if not form.has_changed() and "confirm" in request.POST:
            imports.confirm(source, request.POST["confirm"])
            imports.advance(source, _STEP_SECONDS)
        else:
            imports.preview(source, form.options)
            messages.success(
                request, "This is how it reads with your choices. Check it, then import."
            )
    except Impossible as cause:
        messages.error(request, str(cause))
    return redirect("import", group, pk)


@require_POST
def step(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    _, source = _source(request, group, pk)
    if not pressed(request, lambda: imports.advance(source, _STEP_SECONDS)):
        # A step that is refused would be refused for ever.
        imports.cancel(source)
    return _onward(request, source)


def _onward(request: HttpRequest, source: Import) -> HttpResponse:
    if source.status:
        return redirect("import", source.group_id, source.pk)
    messages.success(request, f"Nothing from {source} was imported.")
    return redirect("transfer", source.group_id)


def _button(action: Callable[[Import], None]) -> View:
    @require_POST
    @lands_once
    def view(request: HttpRequest, group: int, pk: int) -> HttpResponse:
        _, source = _source(request, group, pk)
        pressed(request, lambda: action(source))
        return _onward(request, source)

    return view


cancel, undo, restore = _button(imports.cancel), _button(imports.undo), _button(imports.restore)
