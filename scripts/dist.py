#!/usr/bin/env python3
"""Pack the archive that a player downloads, then unpack it and check that it plays and serves the board.

    scripts/dist.py ./plumb target/dist

`make dist` builds the binary first, and installs the page's packages, whose licences this reads.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "crates/gui/web"
DOCUMENTS = ["LICENSE", "README.md", "CREDITS.md", "CONTRIBUTING.md"]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


class Library(NamedTuple):
    name: str
    version: str
    licence: str
    authors: list[str]
    folder: Path


def output_of(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def crates(target: str) -> Iterator[Library]:
    """The crates that are linked into the binary."""
    tree = output_of("cargo", "tree", "--locked", "-pplumb-chess", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output_of("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}")
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            folder = Path(crate["manifest_path"]).parent
            yield Library(crate["name"], crate["version"], crate["license"], crate["authors"], folder)


def page_packages() -> Iterator[Library]:
    """What the page imports, and what that imports. Vite only bundles it."""
    locked = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    names = [name for name in locked[""]["dependencies"] if name != "vite"]
    for name in names:
        for path, package in locked.items():
            if path.endswith(f"node_modules/{name}"):
                names += [needed for needed in package.get("dependencies", ()) if needed not in names]
                yield Library(name, package["version"], package["license"], [], WEB / path)


def notices(libraries: list[Library]) -> str:
    """Each licence text once, under the libraries that carry it."""
    carriers = defaultdict(list)
    for library in sorted(libraries):
        files = [file for file in sorted(library.folder.iterdir()) if LICENCE_FILE.match(file.name) and file.is_file()]
        bare = f"By {', '.join(library.authors) or 'its authors'}. The package names its licence, but has no text of it."
        for text in [file.read_text(encoding="utf-8").strip() for file in files] or [bare]:
            carriers[text].append(f"{library.name} {library.version} ({library.licence})")
    sections = ["\n".join(["=" * 80, *names, "=" * 80, "", text]) for text, names in carriers.items()]
    return "\n\n".join(["Plumb contains these libraries. CREDITS.md names the rest.", *sections]) + "\n"


def pack(binary: Path, into: Path) -> Path:
    target = output_of("rustc", "--print=host-tuple").strip()
    name = f"plumb-{output_of(str(binary), '--version').split()[-1]}-{target}"
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging, name)
        shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(binary, folder / ("plumb.exe" if sys.platform == "win32" else "plumb"))
        for document in DOCUMENTS:
            shutil.copy(ROOT / document, folder)
        (folder / "THIRD-PARTY.txt").write_text(notices([*crates(target), *page_packages()]), encoding="utf-8")
        kind = "zip" if sys.platform == "win32" else "gztar"
        return Path(shutil.make_archive(str(into / name), kind, staging, name))


def check_plays(plumb: Path) -> None:
    with subprocess.Popen([plumb], cwd=plumb.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        print("uci\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo depth 6", file=engine.stdin, flush=True)
        answer = next((line for line in engine.stdout if line.startswith("bestmove")), "nothing")
    if not answer.startswith("bestmove a1a8"):
        raise SystemExit(f"the unpacked engine should mate with a1a8, and said {answer}")


def check_serves(plumb: Path) -> None:
    command = [plumb, "play", "--port=0", "--no-open", "--data-dir=data"]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, cwd=plumb.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (address := server.stdout.readline().strip()):
                raise SystemExit("the unpacked program does not serve the board")
            script = re.search(r'<script [^>]*src="/([^"]+)"', fetch(address).read().decode())
            if not script or not fetch(address + script[1]).read():
                raise SystemExit("the unpacked program's page has no script")
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        archive, unpacked = pack(args.binary.resolve(), Path(scratch)), Path(scratch, "unpacked")
        shutil.unpack_archive(archive, unpacked)
        [plumb] = unpacked.glob("*/plumb*")
        check_plays(plumb)
        check_serves(plumb)
        args.folder.mkdir(parents=True, exist_ok=True)
        print(shutil.move(archive, args.folder / archive.name))


if __name__ == "__main__":
    main()
