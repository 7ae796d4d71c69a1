"""The codec beside zlib and FLAC, on speech from espeak-ng. Both programs must be on PATH."""

import shutil
import subprocess
import sys
import tempfile
import zlib
from functools import partial
from pathlib import Path

import numpy as np
from scipy.signal import resample_poly

from benchmarks.engine import report
from explainaway import coding


def sizes(title: str, samples: np.ndarray, rate: int, folder: str) -> None:
    coding.write_sound(wav := Path(folder, "sound.wav"), samples, rate)
    flac = ["flac", "-5", "--silent", "--no-padding", "--no-seektable", "--stdout", wav]
    stream = coding.encode(samples, rate=rate)
    np.testing.assert_array_equal(coding.decode(stream), samples)
    found = {
        "zlib -9": len(zlib.compress(samples.tobytes(), 9)),
        "flac -5": len(subprocess.run(flac, check=True, capture_output=True).stdout),
    }
    peers = (f"{name} {size:,} ({len(stream) / size - 1:+.1%})" for name, size in found.items())
    print(f"{title}: raw {samples.nbytes:,}, ours {len(stream):,}, {', '.join(peers)}")


def main() -> None:
    if not (shutil.which("espeak-ng") and shutil.which("flac")):
        sys.exit("This benchmark needs espeak-ng and flac.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        subprocess.run(["espeak-ng", "-w", path, coding.examples.story()], check=True)
        speech, rate, _ = coding.read_sound(path)
        minute = speech[: 60 * rate]
        finer = resample_poly(minute.astype(float), 44_100, rate).round().clip(-32768, 32767)
        finer = finer.astype(np.int16)
        sizes(f"A minute of speech at {rate:,} Hz", minute, rate, folder)
        sizes("The same at 44,100 Hz", finer, 44_100, folder)
    report("Encode that minute", partial(coding.encode, finer))
    report("Decode it", partial(coding.decode, coding.encode(finer)))


if __name__ == "__main__":
    main()
