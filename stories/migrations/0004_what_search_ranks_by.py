"""An index of what a search asks about each match. SQLite keeps an article's source behind its whole text."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def create_index(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute(
            "CREATE INDEX stories_search_articles ON ingest_article (id, source_id, published, language)"
        )


class Migration(migrations.Migration):
    dependencies = [("stories", "0003_story_started")]
    operations = [migrations.RunPython(create_index)]
