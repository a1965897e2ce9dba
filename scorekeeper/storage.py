import re
from typing import Any

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Only comments that have their lines to themselves, which needs no parsing to be safe.
_COMMENT = re.compile(rb"^ *(//[^\n]*|/\*((?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also fingerprints the imports between ES modules, so that an upgrade never mixes versions."""

    support_js_module_import_aggregation = True

    def _save(self, name: str, content: "File[Any]") -> str:
        """Our comments would be a tenth of what a phone loads before its first bid."""
        if name.startswith(("css/", "js/")) and name.endswith((".css", ".js")):
            content = ContentFile(_COMMENT.sub(b"", b"".join(content.chunks())))
        return str(super()._save(name, content))
