# Writes the files beside it with the encoders that people use, so that the tests do not read our own idea of a format.
# It needs soundfile, fonttools, brotli, OpenEXR with its tools, and pillow. Run it from this folder.
import numpy as np, OpenEXR, soundfile, subprocess
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

pixels = np.random.default_rng(1).random((20, 8, 3))
picture = Image.fromarray((255 * pixels).astype("uint8"))
for name in ["a.png", "a.jpg", "a.webp"]:
    picture.save(name)
picture.save("progressive.jpg", progressive=True, exif=b"Exif\0\0\xff\xd8\xff\xd9")
exr = OpenEXR.OutputFile("a.exr", OpenEXR.Header(2, 20))
exr.writePixels({channel: pixels[:, :2, at].astype("float32").tobytes() for at, channel in enumerate("RGB")})
exr.close()
subprocess.run(["exrmaketiled", "-t", "8", "8", "a.exr", "tiled.exr"], check=True)

tone = 0.5 * np.sin(np.arange(2000) / 3)
soundfile.write("a.wav", tone[:200], 8000)
soundfile.write("a.ogg", tone, 8000)
soundfile.write("a.mp3", np.tile(tone, 2), 44100)
soundfile.write("low.mp3", tone, 8000)

for name, flavor in [("a.ttf", None), ("a.otf", None), ("a.woff", "woff"), ("a.woff2", "woff2")]:
    font = FontBuilder(1000, isTTF=name != "a.otf")
    font.setupGlyphOrder([".notdef"])
    font.setupCharacterMap({})
    if font.isTTF:
        font.setupGlyf({".notdef": TTGlyphPen(None).glyph()})
    else:
        font.setupCFF("Blank", {}, {".notdef": T2CharStringPen(500, None).getCharString()}, {})
    font.setupHorizontalMetrics({".notdef": (500, 0)})
    font.setupHorizontalHeader()
    font.setupPost()
    font.font.flavor = flavor
    font.save(name)
