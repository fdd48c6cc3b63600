from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class PipelineConfig(AppConfig):
    name = "portal.pipeline"

    def ready(self) -> None:
        from portal.pipeline.schema import copy_before_migrating

        pre_migrate.connect(copy_before_migrating, sender=self)
