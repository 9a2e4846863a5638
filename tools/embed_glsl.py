"""Expands a kernel file into GLSL with the C preprocessor, and writes that both as a C string and as a shader.

usage: embed_glsl.py SYMBOL KERNEL_FILE INCLUDE_DIR OUT.c OUT.frag DEPFILE COMPILER...
"""

import re
import subprocess
import sys
from pathlib import Path

ES_PRELUDE = "#version 300 es\nprecision highp float;\nprecision highp int;\n"
BYTES_PER_LINE = 32


def main(arguments: list[str]) -> None:
    symbol, kernel, include, c_file, shader, depfile, *compiler = arguments
    flags = ["-E", "-P", "-undef", "-nostdinc", "-DLANES_GLSL", "-I", include, "-MD", "-MF", depfile, "-MT", c_file]
    expanded = subprocess.run([*compiler, *flags, kernel], check=True, stdout=subprocess.PIPE, text=True).stdout
    text = re.sub(r"\s*\n\s*", "\n", expanded)
    data = text.encode() + b"\0"
    lines = (",".join(map(str, data[i : i + BYTES_PER_LINE])) for i in range(0, len(data), BYTES_PER_LINE))
    Path(c_file).write_text(f"const char {symbol}[] = {{\n" + ",\n".join(lines) + "};\n")
    Path(shader).write_text(ES_PRELUDE + text + "void main() {}\n")


if __name__ == "__main__":
    main(sys.argv[1:])
