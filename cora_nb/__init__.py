"""Detect synthetic speech, and attribute it to the synthesis model that generated it."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.4.0"
__all__ = [
    "Block",
    "CoRA",
    "CoraError",
    "Detector",
    "Extractor",
    "Recipe",
    "StreamChecker",
    "Tracer",
    "check",
    "compare",
    "group",
    "register_block",
]

# ONNX Runtime and the Hugging Face clients send telemetry by default. They read these variables when they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from .attribution.comparison import compare
    from .attribution.estimator import CoRA
    from .attribution.grouping import group
    from .attribution.tracer import Tracer
    from .core.errors import CoraError
    from .core.recipes import Recipe
    from .detection.detector import Detector
    from .features.block import Block
    from .features.catalogue import register_block
    from .features.extractor import Extractor
    from .verdicts.check import check
    from .verdicts.stream import StreamChecker

# Each name is imported on first use, so that `import cora_nb` does not load torch.
_MODULE_BY_NAME = {
    "Block": "features.block",
    "CoRA": "attribution.estimator",
    "CoraError": "core.errors",
    "Detector": "detection.detector",
    "Extractor": "features.extractor",
    "Recipe": "core.recipes",
    "StreamChecker": "verdicts.stream",
    "Tracer": "attribution.tracer",
    "check": "verdicts.check",
    "compare": "attribution.comparison",
    "group": "attribution.grouping",
    "register_block": "features.catalogue",
}


def __getattr__(name: str) -> Any:
    """Import and return the public attribute `name`."""
    if name not in _MODULE_BY_NAME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULE_BY_NAME[name]}", __name__), name)
