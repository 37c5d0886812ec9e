import asyncio
import io
import sys
from functools import partial

import pytest
from PIL import Image

from analyzer.api.photo_reader import MOST_MEMORY, PhotoReader
from analyzer.model.errors import InputError
from analyzer.model.rules import PRESETS


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_a_huge_photo_is_read_within_the_cap_and_a_crash_harms_no_other():
    Image.new("RGB", (8000, 6000), "green").save(file := io.BytesIO(), "WEBP", method=0)

    async def upload():
        reader = PhotoReader()
        read = partial(reader.read, file.getvalue(), PRESETS["rummikub"], False)
        try:
            assert "MemoryError" in str(reader.worker.submit(bytearray, MOST_MEMORY).exception(60))
            crashing = asyncio.create_task(read())
            await asyncio.sleep(0.01)
            reader.close()
            with pytest.raises(InputError, match="could not be read"):
                await crashing
            with pytest.raises(InputError, match="no tiles"):
                await read()
        finally:
            reader.close()

    asyncio.run(upload())
