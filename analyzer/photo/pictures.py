"""A photo as a phone saves it, to upright RGB pixels of a workable size."""

import io
import warnings
from os import PathLike
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from analyzer.language import say
from analyzer.model.errors import InputError
from analyzer.photo.spots import Pixels

MOST_MEGAPIXELS = 64
MOST_BYTES = 80_000_000
LONGEST_SIDE = 2000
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
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > MOST_MEGAPIXELS * 2**20:
                raise InputError(_TOO_LARGE)
            return np.asarray(_upright_rgb(_shrunk_early(picture, data)))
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


def _shrunk_early(picture: Image.Image, data: bytes) -> Image.Image:
    """Pillow would hold a WebP in four copies and a HEIC in two, each of up to 270 MB."""
    step = max(picture.size) // LONGEST_SIDE
    if step < 2 or picture.format not in ("WEBP", "HEIF"):
        return picture
    size, exif = (
        (max(picture.width // step, 1), max(picture.height // step, 1)),
        picture.info.get("exif"),
    )
    if picture.format == "HEIF":
        picture.close()
        whole = pillow_heif.open_heif(data, remove_stride=False)  # already upright
        pixels = np.asarray(whole)[:, : whole.size[0]]
        return Image.fromarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
    decoded = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if decoded is None:
        raise OSError
    small = cv2.resize(decoded, size, interpolation=cv2.INTER_AREA)
    shrunk = Image.fromarray(small[..., [2, 1, 0, 3][: small.shape[2]]])
    shrunk.info["exif"] = exif or b""
    return shrunk


def _upright_rgb(picture: Image.Image) -> Image.Image:
    zoom = min(1, LONGEST_SIDE / max(picture.size))
    width, height = (max(round(side * zoom), 1) for side in picture.size)
    picture.draft(None, (width, height))  # a JPEG can be decoded at a half or a quarter
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.mode not in ("RGB", "RGBA", "L"):
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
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
