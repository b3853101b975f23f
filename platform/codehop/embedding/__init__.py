"""The embedding models that settings can choose, and the job that embeds a project."""

from codehop.progress import Progress, no_progress
from codehop.settings import Settings
from codehop_queries.model.embedder import Embedder


def embedder_for(settings: Settings, progress: Progress = no_progress) -> Embedder:
    """The model in the settings. Nothing is loaded, fetched or checked until it is used."""
    if settings.embedding_url:
        from codehop.embedding.endpoint import Endpoint

        return Endpoint(
            settings.embedding_url, settings.embedding_model or "", settings.embedding_api_key
        )
    from codehop.embedding.local import LocalModel

    return LocalModel(settings, progress)
