"""A photo as a phone saves it, to upright RGB pixels of a workable size."""

import io
import warnings
from math import ceil
from os import PathLike
from pathlib import Path

import cv2
import imagesize
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base

from analyzer.language import say
from analyzer.model.errors import InputError
from analyzer.photo.spots import Pixels

MOST_MEGAPIXELS = 64
MOST_BYTES = 80_000_000
LONGEST_SIDE = 2000
_STRIP = 100  # rows
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_TOO_LARGE = say(
    "a photo may have up to {pixels} megapixels and {size} MB",
    pixels=MOST_MEGAPIXELS,
    size=MOST_BYTES // 10**6,
)

Source = str | PathLike[str] | bytes

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def open_picture(source: Source) -> Pixels:
    """Raises `InputError`. The size is checked before anything is decoded."""
    data = _contents(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            return np.asarray(_upright_rgb(_opened(data)))
    except InputError:
        raise
    except MemoryError:
        raise InputError(say("this photo needs too much memory; try a smaller one")) from None
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError(
            say("this is not a JPEG, PNG, WebP or HEIC picture, or it is damaged")
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error):
        raise InputError(say("the picture is damaged or cut short")) from None


def _contents(source: Source) -> bytes:
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise InputError((error.strerror or "").lower() or say("cannot be read")) from None
    if len(source) > MOST_BYTES:
        raise InputError(_TOO_LARGE)
    if not source:
        raise InputError(say("the file is empty"))
    return source


def _opened(data: bytes) -> Image.Image:
    """A photo takes up to 270 MB, and Pillow would hold a WebP four times and a HEIC twice."""
    if data[8:12] == b"WEBP" and _step(imagesize.get(io.BytesIO(data))) > 1:
        halved = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_REDUCED_COLOR_2)
        if halved is None:
            raise OSError
        return Image.fromarray(halved[..., ::-1])
    picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    if (step := _step(picture.size)) > 1 and picture.format == "HEIF":
        whole = pillow_heif.open_heif(data)  # already upright
        size = tuple(max(side // step, 1) for side in whole.size)
        return Image.fromarray(cv2.resize(np.asarray(whole), size, interpolation=cv2.INTER_AREA))
    return picture


def _step(size: tuple[int, int]) -> int:
    """How many times smaller a picture may be made. Refuses one that is too large."""
    if size[0] * size[1] > MOST_MEGAPIXELS * 2**20:
        raise InputError(_TOO_LARGE)
    return max(max(size) // LONGEST_SIDE, 1)


def _reduced(picture: Image.Image) -> Image.Image:
    """Strip by strip, since a conversion of the whole would be a second copy."""
    step, (width, height) = _step(picture.size), picture.size
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    small = Image.new(mode, (ceil(width / step), ceil(height / step)))
    for top in range(0, height, _STRIP * step):
        strip = picture.crop((0, top, width, min(top + _STRIP * step, height)))
        if strip.mode.startswith("I"):
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        small.paste(strip.convert(mode).reduce(step), (0, top // step))
    small.getexif()[Base.Orientation] = picture.getexif().get(Base.Orientation, 1)
    picture.close()
    return small


def _upright_rgb(picture: Image.Image) -> Image.Image:
    zoom = min(1, LONGEST_SIDE / max(picture.size))
    width, height = (max(round(side * zoom), 1) for side in picture.size)
    picture.draft(None, (width, height))  # a JPEG can be decoded at a half or a quarter
    picture = _reduced(picture)
    ImageOps.exif_transpose(picture, in_place=True)
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR)
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "grey"), picture)
    return picture.convert("RGB")


def as_jpeg(picture: Pixels) -> bytes:
    """For a browser that cannot show the photo as it came."""
    shown = Image.fromarray(picture)
    shown.thumbnail((1200, 1200))
    shown.save(saved := io.BytesIO(), "JPEG", quality=80)
    return saved.getvalue()
