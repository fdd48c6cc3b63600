"""Each database's own full-text index over SearchEntry, which the database keeps in step."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

ADD = "INSERT INTO stories_search_fts(rowid, tokens) VALUES (new.article_id, new.tokens);"
REMOVE = (
    "INSERT INTO stories_search_fts(stories_search_fts, rowid, tokens)"
    " VALUES ('delete', old.article_id, old.tokens);"
)
CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE stories_search_fts USING fts5"
        "(tokens, content=stories_searchentry, content_rowid=article_id, tokenize=ascii, columnsize=0)",
        f"CREATE TRIGGER stories_search_add AFTER INSERT ON stories_searchentry BEGIN {ADD} END",
        f"CREATE TRIGGER stories_search_remove AFTER DELETE ON stories_searchentry BEGIN {REMOVE} END",
        f"CREATE TRIGGER stories_search_change AFTER UPDATE ON stories_searchentry BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE stories_searchentry"
        " ADD COLUMN vector tsvector GENERATED ALWAYS AS (to_tsvector('simple', tokens)) STORED",
        "CREATE INDEX stories_search_gin ON stories_searchentry USING gin (vector)",
    ],
}


def create_index(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("stories", "0001_initial")]
    operations = [migrations.RunPython(create_index)]
