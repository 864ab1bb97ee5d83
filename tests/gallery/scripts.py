"""The scripts of the gallery: each function in a module of `topics/` whose name begins with `show_`."""

import importlib
import pkgutil

from tests.gallery import topics


def _found():
    for module in pkgutil.iter_modules(topics.__path__):
        for name, script in vars(importlib.import_module(f"{topics.__name__}.{module.name}")).items():
            if name.startswith("show_"):
                yield f"{module.name}-{name.removeprefix('show_')}", script


SCRIPTS = dict(_found())
