#!/usr/bin/env python3
"""Write Rust that uses every documented item of a release's two offered crates.

    scripts/released_api.py a00253e > crates/engine/tests/released_api/v0_1_0.rs

It is run once for each release. From then on the compiler holds the promise: a change that would break a program
written against that release breaks this code too. It reads format 57 of rustdoc's JSON, which Rust 1.95 writes.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

CRATES = ["plumb_board", "plumb_engine"]
FORMAT = 57
# No stable program can rely on these.
UNNAMEABLE_TRAITS = {"Drop", "Freeze", "StructuralPartialEq", "UnsafeUnpin"}


def variant_of(tagged: dict) -> tuple[str, dict]:
    return next(iter(tagged.items()))


def angled(parts: Iterable[str]) -> str:
    return f"<{text}>" if (text := ", ".join(parts)) else ""


@dataclass
class Crate:
    """One crate's documentation, and how a program outside it spells its types."""

    docs: dict
    public_paths: dict[tuple[str, ...], str]
    self_type: str = "Self"
    elided_lifetime: str = "'_"

    def item(self, key: int) -> dict:
        return self.docs["index"][str(key)]

    def definition(self, key: int) -> tuple[str, ...]:
        return tuple(self.docs["paths"][str(key)]["path"])

    def exports(self, module: int, prefix: str) -> Iterator[tuple[str, dict]]:
        for item in map(self.item, self.item(module)["inner"]["module"]["items"]):
            name = item["name"]
            if use := item["inner"].get("use"):
                if use["is_glob"] or str(use["id"]) not in self.docs["index"]:
                    raise SystemExit(f"{prefix} re-exports {use['source']}, whose documentation is not its own")
                name, item = use["name"], self.item(use["id"])
            if "module" in item["inner"]:
                yield from self.exports(item["id"], f"{prefix}::{name}")
            else:
                yield f"{prefix}::{name}", item

    def path(self, path: dict, constraints: Iterable[str] = ()) -> str:
        defined = self.definition(path["id"])
        if defined[0] in ("core", "alloc", "std"):
            name = f"std::{defined[1]}::{defined[-1]}"
        elif not (name := self.public_paths.get(defined)):
            raise SystemExit(f"a documented item mentions {'::'.join(defined)}, which is not documented")
        match path["args"]:
            case {"parenthesized": {"inputs": inputs, "output": output}}:
                return f"{name}({', '.join(map(self.type, inputs))}){self.returns(output)}"
            case {"angle_bracketed": {"args": arguments, "constraints": own}}:
                equalities = [f"{c['name']} = {self.type(c['binding']['equality']['type'])}" for c in own]
                return name + angled([*map(self.type, arguments), *equalities, *constraints])
        return name + angled(constraints)

    def type(self, tagged: dict) -> str:
        match variant_of(tagged):
            case ("generic", "Self"):
                return self.self_type
            case ("lifetime", "'_"):
                return self.elided_lifetime
            case ("generic" | "primitive" | "lifetime" | "outlives", name):
                return name
            case ("type", inner):
                return self.type(inner)
            case ("resolved_path", path) | ("trait_bound", {"trait": path}):
                return self.path(path)
            case ("tuple", members):
                return f"({''.join(f'{self.type(member)}, ' for member in members).strip()})"
            case ("slice", member):
                return f"[{self.type(member)}]"
            case ("array", array):
                return f"[{self.type(array['type'])}; {array['len']}]"
            case ("borrowed_ref", {"lifetime": lifetime, "is_mutable": is_mutable, "type": inner}):
                return f"&{lifetime or self.elided_lifetime} {'mut ' * is_mutable}{self.type(inner)}".replace("'_ ", "")
            case ("impl_trait", bounds):
                return f"impl {' + '.join(map(self.type, bounds))}"
            case ("use", captures):
                return f"use<{', '.join(variant_of(capture)[1] for capture in captures)}>"
        raise SystemExit(f"cannot spell the type {tagged}")

    def returns(self, output: dict | None) -> str:
        return f" -> {self.type(output)}" if output else ""

    def parameters(self, generics: dict) -> list[str]:
        if generics["where_predicates"]:
            raise SystemExit(f"cannot spell the clauses {generics['where_predicates']}")
        named = [(p["name"], p["kind"].get("type", {})) for p in generics["params"]]
        bounded = [(name, kind.get("bounds", [])) for name, kind in named if not kind.get("is_synthetic")]
        return [f"{name}: {' + '.join(map(self.type, bounds))}".removesuffix(": ") for name, bounds in bounded]


def call(crate: Crate, path: str, function: dict) -> str:
    """A function with the released signature, which hands its arguments on."""
    inputs, generics = function["sig"]["inputs"], crate.parameters(function["generics"])
    types, output = [crate.type(given) for _, given in inputs], crate.returns(function["sig"]["output"])
    if inputs and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]:
        method = replace(crate, elided_lifetime="'this")
        if "'this" in (borrowing := method.returns(function["sig"]["output"])):
            generics, types[0], output = ["'this", *generics], method.type(inputs[0][1]), borrowing
    names = [f"a{number}" for number in range(len(types))]
    signature = f"{angled(generics)}({', '.join(f'{name}: {given}' for name, given in zip(names, types))}){output}"
    return f"{'const ' * function['header']['is_const']}fn call{signature} {{ {path}({', '.join(names)}) }}"


def arm(crate: Crate, path: str, item: dict) -> str:
    """A match arm that takes a struct or a variant apart as far as the release allows."""
    is_open = "non_exhaustive" in item["attrs"]
    match variant_of(item["inner"])[1]["kind"]:
        case {"plain": {"fields": keys, "has_stripped_fields": hides}} | {
            "struct": {"fields": keys, "has_stripped_fields": hides}
        }:
            is_open |= hides
        case {"tuple": keys}:
            is_open |= None in keys
        case _:
            keys = []
    fields = [crate.item(key) for key in keys if key is not None]
    parts = [f"{field['name']}: a{number}" for number, field in enumerate(fields)] + [".."] * is_open
    uses = "".join(f" let _: {crate.type(f['inner']['struct_field'])} = a{n};" for n, f in enumerate(fields))
    return f"{path} {{ {', '.join(parts)} }} => {{{uses} }}".replace("{  }", "{}").replace("{ }", "{}")


def shape(crate: Crate, path: str, item: dict) -> Iterator[str]:
    if "struct" in item["inner"]:
        arms = [arm(crate, path, item)]
    else:
        variants = [crate.item(key) for key in item["inner"]["enum"]["variants"]]
        is_open = "non_exhaustive" in item["attrs"] or item["inner"]["enum"]["has_stripped_variants"]
        arms = [arm(crate, f"{path}::{variant['name']}", variant) for variant in variants] + ["_ => {}"] * is_open
        if not is_open and all(v["inner"]["variant"] == {"kind": "plain", "discriminant": None} for v in variants):
            yield " ".join(f"assert!({path}::{v['name']} as usize == {n});" for n, v in enumerate(variants))
    yield f"fn take_apart(value: {path}) {{ match value {{ {' '.join(arms)} }} }}"


def implementations(crate: Crate, path: str, keys: list[int]) -> Iterator[str]:
    traits = defaultdict(list)
    for block in (crate.item(key)["inner"]["impl"] for key in keys):
        if block["blanket_impl"] or block["is_negative"]:
            continue
        inside, items = replace(crate, self_type=crate.type(block["for"])), map(crate.item, block["items"])
        if not block["trait"]:
            yield from (use for item in items for use in uses(inside, f"{path}::{item['name']}", item))
        elif crate.definition(block["trait"]["id"])[-1] not in UNNAMEABLE_TRAITS:
            outputs = [(item["name"], item["inner"]["assoc_type"]) for item in items if "assoc_type" in item["inner"]]
            bound = inside.path(block["trait"], [f"{name} = {inside.type(out['type'])}" for name, out in outputs])
            traits[inside.self_type, tuple(inside.parameters(block["generics"]))].append(bound)
    for (implementor, generics), bounds in traits.items():
        arguments = angled([*(generic.split(":")[0] for generic in generics), implementor])
        needs = angled([*generics, f"S: {' + '.join(bounds)}"])
        yield f"fn needs{needs}() {{}} fn has{angled(generics)}() {{ needs::{arguments}() }}"


def uses(crate: Crate, path: str, item: dict) -> Iterator[str]:
    match variant_of(item["inner"]):
        case ("function", function):
            yield call(crate, path, function)
        case ("constant" | "assoc_const", constant):
            yield f"let _: {crate.type(constant['type'])} = {path};"
        case ("static", static):
            yield f"let _: &{crate.type(static['type'])} = &{path};"
        case ("struct" | "enum", definition):
            yield from shape(replace(crate, self_type=path), path, item)
            yield from implementations(crate, path, definition["impls"])
        case (kind, _):
            raise SystemExit(f"cannot use {path}, which is a {kind}")


def document(revision: str) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", revision], cwd=Path(__file__).parent.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        unstable = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Zunstable-options --output-format json"}
        packages = [f"--package={name.replace('_', '-')}" for name in CRATES]
        command = ["cargo", "doc", "--locked", "--no-deps", "--target-dir=target", *packages]
        subprocess.run(command, cwd=folder, env=os.environ | unstable, check=True)
        return [json.loads(Path(folder, "target/doc", f"{name}.json").read_bytes()) for name in CRATES]


def program(documents: list[dict]) -> Iterator[str]:
    public_paths = {}
    for name, docs in zip(CRATES, documents):
        if docs["format_version"] != FORMAT:
            raise SystemExit(f"rustdoc wrote format {docs['format_version']}, and this script reads {FORMAT}")
        crate = Crate(docs, public_paths)
        exports = sorted(crate.exports(docs["root"], name), key=lambda export: export[0])
        public_paths |= {crate.definition(item["id"]): path for path, item in exports}
        for path, item in exports:
            yield f"\n// {path}"
            yield from (f"const _: () = {{ {use} }};" for use in dict.fromkeys(uses(crate, path, item)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("revision")
    revision = parser.parse_args().revision
    lines = list(program(document(revision)))
    print(f"//! Generated by `scripts/released_api.py {revision}`. Never edit it: mend the crate.", *lines, sep="\n")


if __name__ == "__main__":
    main()
