import re

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Only comments with lines to themselves: telling others from strings would take a parser.
_COMMENT_OR_INDENT = re.compile(rb"^ *(?://[^\n]*\n|/\*(?:(?!\*/).)*\*/\n)|^ +", re.M | re.S)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also fingerprints the imports between ES modules, so that an upgrade never mixes versions."""

    support_js_module_import_aggregation = True

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Phones are not sent our comments, so that explaining costs a page nothing."""
        if name.startswith(("css/", "js/")):
            content = ContentFile(_COMMENT_OR_INDENT.sub(b"", b"".join(content.chunks())))
        return str(super()._save(name, content))
