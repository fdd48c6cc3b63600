from django.db import migrations, models

from ingest.models import Opening


class Migration(migrations.Migration):
    dependencies = [("ingest", "0001_initial")]

    operations = [migrations.AddIndex("article", models.Index(Opening("title"), name="articles_by_title"))]
