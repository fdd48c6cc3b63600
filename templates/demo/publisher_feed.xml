<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
<title>{{ title }}</title>
<link>{{ home }}</link>
<description>Fiction, written for Nutgraf's demo.</description>
{% for article, link, date in items %}<item><title>{{ article.title }}</title><link>{{ link }}</link><pubDate>{{ date }}</pubDate><description>{{ article.text|truncatewords:20 }}</description></item>
{% endfor %}</channel>
</rss>
