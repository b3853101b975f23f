"""Write the truth for a C or C++ corpus, from what libclang makes of each of its sources.

    clang_calls.py NAME CORPUS OUT.json.gz --database build/compile_commands.json
    clang_calls.py NAME CORPUS OUT.json.gz --flags="-Iinclude -std=c++17"

With flags, every source is tried from the corpus's folder. One that has errors is left out. It
needs clang's Python bindings, such as Debian's python3-clang-14.

A macro with parameters is a definition. Using it is a call, and a call that its body spells is
its own. A function that a macro's body defines whole has no place in the source, and is left out.
A caller is not complete if `#if` leaves out some of its code, or if one of its calls depends on a
template's arguments.
"""

import argparse
import ctypes
import gzip
import json
import os
import re
import shlex
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from clang import cindex
from clang.cindex import CursorKind as Kind

FUNCTIONS = {
    Kind.FUNCTION_DECL,
    Kind.CXX_METHOD,
    Kind.CONSTRUCTOR,
    Kind.DESTRUCTOR,
    Kind.CONVERSION_FUNCTION,
    Kind.FUNCTION_TEMPLATE,
}
CLASSES = {
    Kind.CLASS_DECL,
    Kind.STRUCT_DECL,
    Kind.UNION_DECL,
    Kind.CLASS_TEMPLATE,
    Kind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
}
CONSTRUCTIONS = {Kind.VAR_DECL, Kind.CXX_NEW_EXPR, Kind.CXX_FUNCTIONAL_CAST_EXPR}
SOURCES = {".c", ".cc", ".cpp", ".cxx"}
WORD = re.compile(rb"\w+")
CALLED = re.compile(rb"\w+\s*\)?\s*[(<]")


class Ranges(ctypes.Structure):
    _fields_ = (("count", ctypes.c_uint), ("ranges", ctypes.POINTER(cindex.SourceRange)))


class Corpus:
    """What all sources have shown. A definition is known by its file and its name's offset."""

    def __init__(self, root):
        self.root = root
        self.path_of = cache(self._path_of)
        self.text_of = cache(lambda path: (root / path).read_bytes())
        self.definitions = {}
        self.usr_at, self.defined_as = {}, defaultdict(set)
        self.calls, self.allowed = defaultdict(bool), set()
        self.complete, self.incomplete = set(), set()
        self.files = set()

    def _path_of(self, name):
        path = Path(os.path.realpath(name))
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    def place(self, location):
        """The file and offset at which a token is written, or else the macro that it came from."""
        if cindex.conf.lib.clang_Location_isInSystemHeader(location):
            return None
        file, offset = cindex.c_object_p(), ctypes.c_uint()
        cindex.conf.lib.clang_getFileLocation(
            location, ctypes.byref(file), None, None, ctypes.byref(offset)
        )
        path = self.path_of(cindex.File(file).name) if file else None
        return (path, offset.value) if path else None

    def matches(self, pattern, place):
        return pattern.match(self.text_of(place[0]), place[1])

    def word_at(self, place):
        found = self.matches(WORD, place)
        return found[0].decode() if found else ""

    def define(self, place, cursor):
        self.files.add(place[0])
        line, extent = cursor.location.line, cursor.extent
        self.definitions[place] = {
            "file": place[0],
            "name": cursor.spelling,
            "line": line,
            "first": min(line, extent.start.line),
            "last": extent.end.line,
        }

    def meant(self, caller, place):
        """The definitions of what is declared at a place. The caller's own file comes first."""
        found = self.defined_as.get(self.usr_at.get(place)) or {place} & self.definitions.keys()
        return sorted({each for each in found if each[0] == caller[0]} or found)

    def truth(self, name):
        places = sorted(self.definitions)
        ids = {place: number for number, place in enumerate(places)}
        calls, allowed = defaultdict(bool), defaultdict(set)
        for (caller, callees), named in self.calls.items():
            targets = tuple(ids[each] for callee in callees for each in self.meant(caller, callee))
            if targets:
                calls[ids[caller], targets] |= named
        for caller, callee in self.allowed:
            allowed[ids[caller]].update(ids[each] for each in self.meant(caller, callee))
        modules = [
            {"file": f, "name": "<module>", "line": 0, "first": 0, "last": 2**30}
            for f in sorted(self.files)
        ]
        return {
            "corpus": name,
            "oracle": f"libclang {version()}",
            "definitions": [self.definitions[place] for place in places] + modules,
            "calls": [
                {"caller": caller, "targets": targets, "named": named}
                for (caller, targets), named in sorted(calls.items())
            ],
            "allowed": {str(k): sorted(v) for k, v in sorted(allowed.items()) if v},
            "complete": sorted(ids[place] for place in self.complete - self.incomplete),
        }


class Source:
    """Reads one translation unit into the corpus."""

    def __init__(self, corpus, unit):
        self.corpus, self.unit = corpus, unit
        self.macros, self.uses, self.skips = {}, defaultdict(list), defaultdict(list)
        self.used_at, self.expanded = {}, set()
        self.body_of = cache(self._body_of)

    def read(self):
        corpus = self.corpus
        skipped = cindex.conf.lib.clang_getAllSkippedRanges(self.unit).contents
        for each in skipped.ranges[: skipped.count]:
            if (place := corpus.place(each.start)) and each.end.line - each.start.line > 1:
                self.skips[place[0]].append(place[1])
        for cursor in self.unit.cursor.get_children():
            place, kind = corpus.place(cursor.location), kind_of(cursor)
            if place is None:
                continue
            if kind is Kind.MACRO_DEFINITION:
                self.macros[cursor.spelling] = cursor
                if self.takes_arguments(cursor):
                    corpus.define(place, cursor)
            elif kind is Kind.MACRO_INSTANTIATION:
                macro = cursor.referenced
                if macro is not None and corpus.place(macro.location):
                    self.uses[place[0]].append((place[1], macro))
                    self.used_at[place] = macro
                self.expanded.add(place)
            else:
                self.visit(cursor, None, None)

    def takes_arguments(self, macro):
        return bool(cindex.conf.lib.clang_Cursor_isMacroFunctionLike(macro))

    def visit(self, cursor, parent, caller):
        kind = kind_of(cursor)
        if kind in FUNCTIONS or kind in CLASSES:
            caller = self.declaration(cursor, kind)
            if caller is None:
                return
        elif caller and kind is Kind.CALL_EXPR:
            self.call(cursor, parent, caller)
        if caller:
            self.unspelled(cursor, kind, caller)
        for child in cursor.get_children():
            self.visit(child, parent if kind is Kind.UNEXPOSED_EXPR else kind, caller)

    def declaration(self, cursor, kind):
        """The caller for what lies inside: () in a class, and None if it need not be read."""
        corpus, place = self.corpus, self.corpus.place(cursor.location)
        if place is None:
            return None
        if kind in CLASSES:
            if cursor.is_definition() and place not in self.expanded:
                corpus.define(place, cursor)
            return ()
        blocks = (Kind.COMPOUND_STMT, Kind.CXX_TRY_STMT)
        body = next((each for each in cursor.get_children() if kind_of(each) in blocks), None)
        start = corpus.place(body.extent.start) if body else None
        is_written = start is not None and start != place and start not in self.expanded
        if not is_written and place in self.expanded:
            return None
        corpus.usr_at[place] = cursor.get_usr()
        is_given = cursor.is_pure_virtual_method() or cursor.is_default_method()
        if place in corpus.definitions or not (is_written or is_given):
            return None
        corpus.define(place, cursor)
        corpus.defined_as[cursor.get_usr()].add(place)
        corpus.complete.add(place)
        if is_written:
            self.preprocessing(cursor, place, start[1])
        return place

    def preprocessing(self, function, place, body_start):
        corpus, end = self.corpus, function.extent.end.offset
        if any(function.extent.start.offset < offset < end for offset in self.skips[place[0]]):
            corpus.incomplete.add(place)
        for offset, macro in self.uses[place[0]]:
            if function.extent.start.offset <= offset < end:
                self.use(place, macro, is_call=offset > body_start)
        if function.spelling == "TestBody":  # GoogleTest makes the fixture for it.
            for base in function.semantic_parent.get_children():
                if kind_of(base) is Kind.CXX_BASE_SPECIFIER:
                    self.allow_members(place, base.type, Kind.CONSTRUCTOR)

    def use(self, caller, macro, is_call):
        corpus = self.corpus
        if is_call and self.takes_arguments(macro):
            corpus.calls[caller, (corpus.place(macro.location),)] = True
        for each in self.expansion(macro):
            place = corpus.place(each.location)
            if not self.takes_arguments(each):
                continue
            if not is_call or not self.takes_arguments(macro):
                corpus.allowed.add((caller, place))
            corpus.complete.add(place)
            for name, is_called in self.body_of(each.spelling):
                if is_called and (inner := self.macros.get(name)) and name != each.spelling:
                    if self.takes_arguments(inner):
                        corpus.calls[place, (corpus.place(inner.location),)] = True
                    else:
                        reached = (corpus.place(e.location) for e in self.expansion(inner))
                        corpus.allowed.update((place, other) for other in reached)

    def expansion(self, macro):
        """A macro, and those that its body uses at any depth."""
        found = {macro.spelling: macro}
        pending = [macro.spelling]
        while pending:
            for name, _ in self.body_of(pending.pop()):
                if name in self.macros and name not in found:
                    found[name] = self.macros[name]
                    pending.append(name)
        return found.values()

    def _body_of(self, name):
        """The words in a macro's body that are no parameters, and whether each is called."""
        macro = self.macros.get(name)
        words = [token.spelling for token in macro.get_tokens()] if macro else []
        head = words.index(")") + 1 if macro and self.takes_arguments(macro) else 1
        return [
            (word, following == "(")
            for word, following in zip(words[head:], [*words[head + 1 :], ""], strict=False)
            if word.isidentifier() and word not in words[1:head]
        ]

    def call(self, cursor, parent, caller):
        corpus, callee = self.corpus, cursor.referenced
        if callee is None or kind_of(callee) not in FUNCTIONS:
            is_dependent = cursor.type.kind is cindex.TypeKind.DEPENDENT
            if is_dependent or (callee is None and not list(cursor.get_arguments())):
                corpus.incomplete.add(caller)
            return
        if callee.spelling in ("make_unique", "make_shared") and not corpus.place(callee.location):
            made = cursor.type.get_canonical().get_template_argument_type(0)
            self.allow_members(caller, made, Kind.CONSTRUCTOR)
        target, site = corpus.place(callee.location), corpus.place(name_in(cursor).location)
        if target is None or site is None:
            return
        targets, name = (target,), callee.spelling.partition("<")[0]
        named = corpus.word_at(site) == name and bool(corpus.matches(CALLED, site))
        if kind_of(callee) is Kind.CONSTRUCTOR:
            targets += (corpus.place(callee.semantic_parent.location),)
            is_copy = callee.is_copy_constructor() or callee.is_move_constructor()
            named = named or (parent in CONSTRUCTIONS and not is_copy)
        macro = self.used_at.get(site)
        if macro is None or corpus.word_at(site) == name:
            corpus.calls[caller, targets] |= named
            return
        corpus.allowed.update((caller, each) for each in targets)
        for each in filter(self.takes_arguments, self.expansion(macro)):
            place = corpus.place(each.location)
            if (name, True) in self.body_of(each.spelling):
                corpus.calls[place, targets] = True
            elif any(word in self.macros for word, called in self.body_of(each.spelling) if called):
                corpus.allowed.update((place, other) for other in targets)

    def unspelled(self, cursor, kind, caller):
        """What the language runs although the tree shows no call."""
        if kind in CONSTRUCTIONS or kind is Kind.INIT_LIST_EXPR:
            made = cursor.type.get_pointee() if kind is Kind.CXX_NEW_EXPR else cursor.type
            self.allow_members(caller, made)
        elif kind is Kind.CXX_DELETE_EXPR:
            for operand in cursor.get_children():
                self.allow_members(
                    caller, operand.type.get_canonical().get_pointee(), Kind.DESTRUCTOR
                )
        elif kind is Kind.CXX_FOR_RANGE_STMT:
            for part in cursor.get_children():
                self.allow_members(caller, part.type, name="begin")

    def allow_members(self, caller, type, kind=None, name=None):
        """Let a class, and its members of a kind or a name, count neither for nor against."""
        cls = type.get_canonical().get_declaration()
        if kind_of(cls) in CLASSES and self.corpus.place(cls.location):
            pattern = cindex.conf.lib.clang_getSpecializedCursorTemplate(cls) or cls
            members = [
                m for m in pattern.get_children() if kind_of(m) is kind or m.spelling == name
            ]
            places = (self.corpus.place(each.location) for each in (cls, pattern, *members))
            self.corpus.allowed.update((caller, place) for place in places if place)


def name_in(call):
    """The part of a call that lies where its callee's name does."""
    cursor = next(call.get_children(), call)
    while kind_of(cursor) in (Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR):
        cursor = next(cursor.get_children(), call)
    is_name = kind_of(cursor) in (Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR)
    return cursor if is_name and cursor.spelling == call.spelling else call


def kind_of(cursor):
    """None for the kinds that the bindings do not know."""
    try:
        return cursor.kind
    except ValueError:
        return None


def version():
    return re.search(
        r"\d[\d.]+", cindex._CXString.from_result(cindex.conf.lib.clang_getClangVersion())
    )[0]


def declare_functions():
    """Those of libclang that the bindings leave out."""
    lib = cindex.conf.lib
    lib.clang_getAllSkippedRanges.argtypes = [cindex.TranslationUnit]
    lib.clang_getAllSkippedRanges.restype = ctypes.POINTER(Ranges)
    lib.clang_Cursor_isMacroFunctionLike.argtypes = [cindex.Cursor]
    lib.clang_getFileLocation.argtypes = [cindex.SourceLocation, *[ctypes.c_void_p] * 4]
    lib.clang_Location_isInSystemHeader.argtypes = [cindex.SourceLocation]
    lib.clang_getClangVersion.restype = cindex._CXString


def commands(arguments, root):
    """Each source with the folder and the flags of its compilation."""
    if arguments.database is None:
        sources = sorted(path for path in root.rglob("*") if path.suffix in SOURCES)
        return {str(path): (root, shlex.split(arguments.flags)) for path in sources}
    found = {}
    for entry in json.loads(arguments.database.read_text()):
        words = entry.get("arguments") or shlex.split(entry["command"])
        flags = [word for word in words[1:] if word not in ("-c", "-Werror", entry["file"])]
        found.setdefault(entry["file"], (entry["directory"], flags))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--database", type=Path)
    parser.add_argument("--flags", default="")
    arguments = parser.parse_args()
    out, corpus = arguments.out.resolve(), Corpus(arguments.corpus.resolve())
    sys.setrecursionlimit(20_000)
    declare_functions()
    index, options = cindex.Index.create(), cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    for source, (folder, flags) in commands(arguments, corpus.root).items():
        os.chdir(folder)
        unit = index.parse(source, flags, options=options)
        errors = [each for each in unit.diagnostics if each.severity >= cindex.Diagnostic.Error]
        if errors:
            print(f"left out {source}: {errors[0].spelling}", file=sys.stderr)
        else:
            Source(corpus, unit).read()
    text = json.dumps(corpus.truth(arguments.name), separators=(",", ":"), sort_keys=True)
    out.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
