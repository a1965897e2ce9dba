from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also fingerprints the imports between ES modules, so that an upgrade never mixes versions."""

    support_js_module_import_aggregation = True
