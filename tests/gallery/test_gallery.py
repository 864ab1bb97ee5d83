import pytest

from tests.gallery.scripts import SCRIPTS
from tests.gallery.studio import studio


@pytest.mark.slow
@pytest.mark.parametrize("name", SCRIPTS)
async def test_each_script_of_the_gallery_finds_the_cards_that_it_draws(name):
    async with studio(with_camera=False) as scene:
        await SCRIPTS[name](scene)
    assert scene.ever
