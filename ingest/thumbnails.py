"""From a publisher's picture to a thumbnail."""

import io
import warnings

from PIL import Image, ImageOps

from ingest.lead_picture import SMALLEST_HEIGHT, SMALLEST_WIDTH
from summarizer.errors import Refusal

WIDTH = 720
TALLEST = 960
MOST_PIXELS = 16_000_000
"""As decoded. A JPEG can be decoded at an eighth of its width, so it may be larger."""
MOST_JPEG_PIXELS = 60_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
QUALITY = 72

# The limits here are lower than that at which Pillow warns.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def make_thumbnail(picture: bytes) -> bytes:
    """WebP, without the original's metadata. A logo, an icon, a banner or a bomb is refused."""
    try:
        with Image.open(io.BytesIO(picture), formats=FORMATS) as image:
            stated = image.width * image.height
            image.draft("RGB", (WIDTH, WIDTH * image.height // image.width or 1))
            if stated > MOST_JPEG_PIXELS or image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            small = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError as error:
        raise Refusal("The picture has too many pixels.") from error
    except Exception as error:  # Each decoder has its own ways to fail.
        raise Refusal("The picture cannot be read.") from error
    if (
        small.width < SMALLEST_WIDTH
        or small.height < SMALLEST_HEIGHT
        or not 0.4 < small.width / small.height < 3.5
    ):
        raise Refusal("The picture is an icon or a banner.")
    small.thumbnail((WIDTH, TALLEST), reducing_gap=1.5)
    if _is_logo(small):
        raise Refusal("The picture is a logo.")
    webp = io.BytesIO()
    small.convert("RGB").save(webp, "WEBP", quality=QUALITY, method=2)
    return webp.getvalue()


def _is_logo(image: Image.Image) -> bool:
    """A mark on a plain or clear ground. Photographs have no colour that fills most of them."""
    sample = image.resize((48, 48), Image.Resampling.NEAREST).convert("RGBA")
    pixels = sample.width * sample.height
    if sum(sample.getchannel("A").histogram()[:128]) > pixels / 5:
        return True
    colours = ImageOps.posterize(sample.convert("RGB"), 5).getcolors(pixels) or []
    counts = sorted((count for count, _ in colours), reverse=True)
    return len(counts) > 1 and counts[0] > 0.6 * pixels and sum(counts[:4]) > 0.9 * pixels
