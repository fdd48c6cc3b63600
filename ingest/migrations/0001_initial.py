import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Article',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64, unique=True)),
                ('outlet', models.TextField()),
                ('url', models.TextField(blank=True)),
                ('host', models.TextField(blank=True)),
                ('title', models.TextField()),
                ('tags', models.JSONField(default=list)),
                ('picture_url', models.TextField(blank=True)),
                ('spare_picture_url', models.TextField(blank=True)),
                ('picture_host', models.TextField(blank=True)),
                ('picture_due', models.DateTimeField(null=True)),
                ('picture_tries', models.PositiveSmallIntegerField(default=0)),
                ('has_thumbnail', models.BooleanField(default=False)),
                ('language', models.CharField(blank=True, max_length=8)),
                ('published', models.DateTimeField(db_index=True)),
                ('first_seen', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('stage', models.PositiveSmallIntegerField(choices=[(1, 'Fetch'), (2, 'Extract'), (3, 'Group'), (4, 'Ready'), (5, 'Set Aside')], db_index=True, default=1)),
                ('error', models.TextField(blank=True)),
                ('page_retry', models.DateTimeField(null=True)),
                ('page_tries', models.PositiveSmallIntegerField(default=0)),
                ('is_guess', models.BooleanField(default=False)),
                ('text_from_page', models.BooleanField(default=False)),
                ('analysis_version', models.PositiveSmallIntegerField(default=0)),
                ('text', models.TextField(blank=True)),
                ('stored_analysis', models.BinaryField(default=b'')),
            ],
        ),
        migrations.CreateModel(
            name='Host',
            fields=[
                ('name', models.TextField(primary_key=True, serialize=False)),
                ('next_turn', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('wait_until', models.DateTimeField(db_index=True, null=True)),
                ('timeouts', models.PositiveIntegerField(default=0)),
                ('stalled_until', models.DateTimeField(null=True)),
                ('robots_until', models.DateTimeField(null=True)),
                ('robots', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='Correction',
            fields=[
                ('article', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='ingest.article')),
                ('title', models.TextField(blank=True)),
                ('text', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='Page',
            fields=[
                ('article', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='ingest.article')),
                ('url', models.TextField(blank=True)),
                ('content_type', models.TextField(blank=True)),
                ('body', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Thumbnail',
            fields=[
                ('article', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='ingest.article')),
                ('digest', models.CharField(blank=True, db_index=True, max_length=32)),
                ('webp', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Source',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.TextField(unique=True)),
                ('added_url', models.TextField(blank=True, db_index=True)),
                ('host', models.TextField(blank=True)),
                ('kind', models.CharField(blank=True, choices=[('feed', 'Feed'), ('sitemap', 'News sitemap'), ('section', 'Section page')], max_length=10)),
                ('title', models.TextField(blank=True)),
                ('outlet', models.TextField(blank=True)),
                ('site_url', models.TextField(blank=True)),
                ('site', models.TextField(blank=True, db_index=True)),
                ('home_page', models.TextField(blank=True)),
                ('leads', models.JSONField(default=list)),
                ('leads_tried', models.PositiveSmallIntegerField(default=0)),
                ('first_error', models.TextField(blank=True)),
                ('fell_back', models.BooleanField(default=False)),
                ('paused', models.BooleanField(default=False)),
                ('removed', models.BooleanField(default=False)),
                ('etag', models.TextField(blank=True)),
                ('last_modified', models.TextField(blank=True)),
                ('digest', models.CharField(blank=True, max_length=64)),
                ('last_read', models.DateTimeField(null=True)),
                ('last_checked', models.DateTimeField(null=True)),
                ('next_check', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('wait_until', models.DateTimeField(null=True)),
                ('failures', models.PositiveIntegerField(default=0)),
                ('error', models.TextField(blank=True)),
                ('offline', models.BooleanField(default=False)),
                ('notice', models.TextField(blank=True)),
                ('same_as', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ingest.source')),
            ],
            managers=[
                ('with_removed', django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name='article',
            name='source',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='articles', to='ingest.source'),
        ),
        migrations.CreateModel(
            name='Listing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('guid', models.CharField(blank=True, max_length=32)),
                ('link', models.CharField(blank=True, max_length=32)),
                ('title', models.CharField(blank=True, max_length=32)),
                ('text', models.CharField(blank=True, max_length=32)),
                ('dated', models.DateTimeField(null=True)),
                ('updated', models.DateTimeField(null=True)),
                ('last_listed', models.DateTimeField(default=django.utils.timezone.now)),
                ('article', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='listings', to='ingest.article')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='listings', to='ingest.source')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('key', 'source'), name='one_listing_an_entry')],
            },
        ),
        migrations.AddIndex(
            model_name='article',
            index=models.Index(condition=models.Q(('page_retry__isnull', False)), fields=['page_retry'], name='pages_to_retry'),
        ),
        migrations.AddIndex(
            model_name='article',
            index=models.Index(condition=models.Q(('picture_due__isnull', False)), fields=['picture_due'], name='pictures_due'),
        ),
    ]
