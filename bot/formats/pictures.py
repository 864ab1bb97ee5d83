"""Uploaded pictures, made small and safe to keep. Each function takes long, and belongs in a thread."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.formats.files import check_size
from bot.rules.model.values import RuleError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_UPLOAD_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 9_000_000
MAX_JPEG_PIXELS = 25_000_000  # A JPEG is scaled down while it is decoded.
LONGEST_SIDE = 1280
AVATAR_SIDE = 256
MEDIA_TYPE = "image/webp"

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_SMALLER = "Scale it down, and upload it again."


def prepare(upload: bytes) -> bytes:
    """Give an upload as WebP: upright, scaled down, with its transparency and without its metadata."""
    from PIL import ImageOps

    check_size(upload, MAX_UPLOAD_BYTES, _SMALLER)
    with _opened(upload) as image:
        most = MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS
        if image.width * image.height > most:
            raise RuleError(
                f"That picture is {image.width:,} by {image.height:,} pixels, "
                f"and the limit is {most // 10**6} million in all. {_SMALLER}"
            )
        scale = LONGEST_SIDE / max(image.size)
        image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        if image.mode == "I;16":  # Converting would turn every grey above 255 white.
            image = image.point(lambda grey: grey / 256)
        mode = "RGBA" if image.has_transparency_data else "RGB"
        if image.mode != mode:
            image = image.convert(mode)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return _encoded(ImageOps.exif_transpose(image))


def avatar(picture: bytes) -> bytes:
    """Cut a square from a kept picture: from near the top of a tall one, where a face usually is."""
    from PIL import ImageOps

    with _opened(picture) as image:
        return _encoded(ImageOps.fit(image, (AVATAR_SIDE, AVATAR_SIDE), centering=(0.5, 0.2)))


def require_prepared(picture: bytes) -> None:
    """Refuse a picture in a table's file that `prepare` could not have made."""
    with _opened(picture) as image:
        has_metadata = any(image.info.get(name) for name in ("exif", "xmp", "icc_profile"))
        animated = getattr(image, "is_animated", False)
        if image.format != "WEBP" or max(image.size) > LONGEST_SIDE or has_metadata or animated:
            raise RuleError("A picture is not as it was exported. Export the table again.")
        image.load()


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    """Read a picture's header, and turn whatever goes wrong with it into a refusal."""
    from PIL import Image, UnidentifiedImageError

    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            yield image
    except Image.DecompressionBombError:
        raise RuleError(f"That picture has far too many pixels. {_SMALLER}") from None
    except UnidentifiedImageError:
        raise RuleError("That file is not a picture that I can read. Use PNG, JPEG, WebP or GIF.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise RuleError("That picture is damaged. Save it again, and upload that.") from None


def _encoded(image: "Image") -> bytes:
    image.info.clear()
    file = io.BytesIO()
    image.save(file, "WEBP", quality=82, method=2)
    return file.getvalue()
