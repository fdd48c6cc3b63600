"""A news site on loopback."""

import threading
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.utils import timezone


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        route = self.server.routes.get(self.path, (404, {}, b""))
        if callable(route):
            route(self)
        else:
            self.answer(*route)

    def answer(self, status, headers, body):
        if "ETag" in headers and headers["ETag"] == self.headers["If-None-Match"]:
            status, body = 304, b""
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Publisher(ThreadingHTTPServer):
    """`routes` maps a path to (status, headers, body), or to a function that is given the handler."""

    request_queue_size = 64

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), Handler)
        self.routes, self.requests = {}, []
        self.url = f"http://{host}:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def serve(self, path, body, content_type="text/html; charset=utf-8", status=200, headers=None):
        content = body.encode() if isinstance(body, str) else body
        self.routes[path] = (status, {"Content-Type": content_type} | (headers or {}), content)
        return self.url + path

    def serve_articles(self, articles, name="news", title="The Test Gazette"):
        """Serves a page for each (title, text), and returns the address of their RSS feed."""
        items = ""
        for number, (headline, text) in enumerate(articles):
            body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n"))
            heading = escape(headline)
            page = f"<html><title>{heading}</title><body><article><h1>{heading}</h1>{body}</article></html>"
            items += (
                f"<item><title>{heading}</title><link>{self.serve(f'/{name}/{number}.html', page)}</link>"
                f"<pubDate>{format_datetime(timezone.now())}</pubDate>"
                f"<description>{escape(text[:60])}</description></item>"
            )
        channel = f"<channel><title>{title}</title><link>{self.url}/</link>{items}</channel>"
        feed = f'<rss version="2.0">{channel}</rss>'
        return self.serve(f"/{name}.xml", feed, "application/rss+xml; charset=utf-8")
