"""Sound and video files, made without the code under test."""

import io
import shutil
import struct
import subprocess

import numpy as np
from PIL import Image

from explainaway.coding import examples

PCM, FLOAT, MU_LAW, EXTENSIBLE = 1, 3, 7, 0xFFFE
_GUID_TAIL = bytes.fromhex("000000001000800000aa00389b71")


def wav(data, bits, channels=1, kind=PCM, rate=8000, extensible=False, before=b"", length=None):
    align = channels * bits // 8
    tag = EXTENSIBLE if extensible else kind
    layout = struct.pack("<HHIIHH", tag, channels, rate, rate * align, align, bits)
    if extensible:
        layout += struct.pack("<HHIH", 22, bits, 0, kind) + _GUID_TAIL
    body = b"WAVEfmt " + struct.pack("<I", len(layout)) + layout + before
    body += b"data" + struct.pack("<I", len(data) if length is None else length) + data
    return b"RIFF" + struct.pack("<I", length or len(body)) + body


def gif(frames, **options):
    first, *rest = (Image.fromarray(frame) for frame in frames)
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, **options)
    return file.getvalue()


def sliding(right, down, count=3, size=(64, 96)):
    """Frames of noise that wraps around as it moves."""
    picture = np.random.default_rng(0).integers(0, 256, size, np.uint8)
    return [np.roll(picture, (at * down, at * right), (0, 1)) for at in range(count)]


def speak(path, characters=400):
    """Have espeak-ng read from the story. False if it is not installed."""
    if program := shutil.which("espeak-ng"):
        subprocess.run([program, "-w", path, examples.story()[:characters]], check=True)
    return bool(program)
