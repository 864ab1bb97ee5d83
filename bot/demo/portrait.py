"""A face for the demo, drawn in code."""

import io

from PIL import Image, ImageDraw


def draw(hood: str = "#2f6f8f") -> bytes:
    """Draw someone in a hood, as a PNG."""
    image = Image.new("RGB", (512, 512), "#f0b45a")
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 380, 472, 720), hood)
    pen.ellipse((106, 50, 406, 430), hood)
    pen.ellipse((161, 130, 351, 380), "#c98f66")
    pen.chord((150, 110, 362, 290), 180, 360, "#26202b")
    for eye in (214, 298):
        pen.ellipse((eye - 20, 232, eye + 20, 256), "white")
        pen.ellipse((eye - 9, 234, eye + 9, 254), "#26202b")
    pen.arc((216, 280, 300, 332), 20, 130, "#5c2f28", 8)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
