"""Turns kernel files into the GLSL that the library carries.

usage: embed_glsl.py expand KERNEL_FILE INCLUDE_DIR OUT.frag DEPFILE COMPILER...
       embed_glsl.py pack readable|short OUT.c SHADER.frag...

`expand` runs the C preprocessor over one file, and leaves a shader that a validator can check. `pack` cuts such shaders
into their top-level declarations and stores each once. A kernel's text, NAME_glsl, lists those that it needs, and
ends with a function that reads its parameters from the uniform `words`.
"""

import itertools
import re
import string
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

SWITCHES = ["IS_COMPUTE", "IS_SOFTWARE", "MAY_HAVE_ITEMS"]  # see gl_source.c
ES_PRELUDE = f"#version 300 es\nprecision highp float;\nprecision highp int;\nuniform bool {', '.join(SWITCHES)};\n"
EMPTY_MAIN = "void main() {}\n"
KERNEL_SUFFIX = "_cell"
ENTRY_POINT_NEEDS = {"Cell", "stretch_exactly", "stretch_filtered", "rounded_to_half"}
LAUNCH_WORDS = 2  # of `words`, before the parameters

TOKEN = re.compile(r"0[xX]\w+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w?|\w+|\+\+|--|<<=?|>>=?|&&|\|\||[-+*/%&|^<>=!]=|\S")
NAME = re.compile(r"[A-Za-z_]\w*")
SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}")
KEYWORD = re.compile(
    r"break|case|const|continue|default|do|else|false|for|highp|if|in|inout|out|return|struct|switch|true|while"
    r"|void|bool|u?int|float|[biu]?vec\d|mat\d(x\d)?|sampler2D|gl_\w+"
)

Declaration = tuple[str, ...]  # its tokens


def expand(kernel: str, include: str, shader: str, depfile: str, *compiler: str) -> None:
    flags = ["-E", "-P", "-undef", "-nostdinc", "-DLANES_GLSL", "-I", include, "-MD", "-MF", depfile, "-MT", shader]
    expanded = subprocess.run([*compiler, *flags, kernel], check=True, stdout=subprocess.PIPE, text=True).stdout
    Path(shader).write_text(ES_PRELUDE + re.sub(r"\s*\n\s*", "\n", expanded) + EMPTY_MAIN)


def shortest_spelling(token: str) -> str:
    decimal = re.fullmatch(r"(\d*)\.(\d*?)0*f?", token)
    if not decimal or token == ".":
        return token
    whole, fraction = decimal[1].lstrip("0"), decimal[2]
    return f"{whole}.{fraction}" if whole or fraction else "0."


def declarations_in(shader: str) -> Iterator[Declaration]:
    text = Path(shader).read_text().removeprefix(ES_PRELUDE).removesuffix(EMPTY_MAIN)
    tokens: list[str] = []
    depth = 0
    for token in TOKEN.findall(text):
        tokens.append(shortest_spelling(token))
        depth += (token == "{") - (token == "}")
        if depth == 0 and (token == ";" or (token == "}" and tokens[0] != "struct")):
            yield tuple(tokens)
            tokens = []


def name_of(declaration: Declaration) -> str:
    return next(token for token, after in itertools.pairwise(declaration) if after in "{([=;")


def needed_by(kernel: Declaration, file: list[Declaration]) -> list[Declaration]:
    """GLSL declares before it uses, so one pass from the end finds them all."""
    wanted = {name_of(kernel), *ENTRY_POINT_NEEDS}
    needed = []
    for declaration in reversed(file):
        if name_of(declaration) in wanted:
            wanted.update(declaration)
            needed.append(declaration)
    return needed[::-1]


def members_of(struct: Declaration) -> Iterator[str]:
    """Their types."""
    if "[" in struct:
        sys.exit(f"{struct[1]} is in a kernel's parameters, which cannot hold arrays")
    for line in " ".join(struct[3:-2]).split(";")[:-1]:
        yield from [line.split()[0]] * (line.count(",") + 1)


def params_reader(kernel: Declaration, file: list[Declaration]) -> Declaration:
    """It lays them out as C does, given that a STRUCT is aligned to four floats."""
    structs = {declaration[1]: declaration for declaration in file if declaration[0] == "struct"}
    offset = 4 * LAUNCH_WORDS

    def read(kind: str) -> str:
        nonlocal offset
        if kind in structs:
            offset += -offset % 4
            members = ", ".join(map(read, members_of(structs[kind])))
            offset += -offset % 4
            return f"{kind}({members})"
        word = f"words[{offset // 4}].{'xyzw'[offset % 4]}"
        offset += 1
        return {"int": word, "float": f"intBitsToFloat({word})"}[kind]

    params = kernel[kernel.index("params") - 1]
    return tuple(TOKEN.findall(f"{params} given_params() {{ return {read(params)}; }}"))


def short_names(declarations: list[Declaration], kept: set[str]) -> dict[str, str]:
    """The commonest get the shortest. What is called but never declared is built in, and stays."""
    called = {token for tokens in declarations for token, after in itertools.pairwise(tokens) if after == "("}
    kept = kept | (called - set(map(name_of, declarations)))
    uses = Counter(token for tokens in declarations for token in tokens if NAME.fullmatch(token))
    names = [n for n, _ in uses.most_common() if not (n in kept or KEYWORD.fullmatch(n) or SWIZZLE.fullmatch(n))]
    endings = ("".join(end) for n in itertools.count() for end in itertools.product(string.ascii_letters, repeat=n))
    spellings = (initial + ending for ending in endings for initial in string.ascii_uppercase)
    return dict(zip(names, (spelling for spelling in spellings if spelling not in kept)))


def joined(tokens: list[str]) -> str:
    """With a space only where two tokens would otherwise run into one."""
    return re.sub(r"(?<=\w)\n(?=\w)|(?<=\+)\n(?=\+)|(?<=-)\n(?=-)", " ", "\n".join(tokens)).replace("\n", "")


def is_kernel(declaration: Declaration) -> bool:
    return declaration[0] == "void" and declaration[1].endswith(KERNEL_SUFFIX)


def pack(names: str, c_file: str, *shaders: str) -> None:
    files = [list(declarations_in(shader)) for shader in shaders]
    kernels = {
        kernel: [*needed_by(kernel, file), params_reader(kernel, file)]
        for file in files
        for kernel in filter(is_kernel, file)
    }
    pieces = list(dict.fromkeys(itertools.chain(*kernels.values())))
    kept = {*ENTRY_POINT_NEEDS, *SWITCHES, "words", "given_params", *map(name_of, kernels)}
    renamed = short_names(pieces, kept) if names == "short" else {}

    texts = (joined([renamed.get(token, token) for token in piece]) for piece in pieces)
    lines = [f'static const char piece_{i}[] = "{text}";' for i, text in enumerate(texts)]
    for kernel, needed in kernels.items():
        listed = "".join(f"piece_{pieces.index(piece)}, " for piece in needed)
        lines.append(f"const char *const {name_of(kernel).removesuffix(KERNEL_SUFFIX)}_glsl[] = {{{listed}0}};")
    Path(c_file).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    if sys.argv[1] == "expand":
        expand(*sys.argv[2:])
    else:
        pack(*sys.argv[2:])
