"""Rust source that once cost a crash or a wrong answer, and that no annotated case can hold."""

from annotated import graph_of

from codehop_ingest.languages.rust import LANGUAGE


def calls(source):
    return {(e.source, e.target) for e in graph_of({"lib.rs": source}).edges if e.type == "CALLS"}


def test_a_question_mark_inside_a_return_type_is_read_once():
    assert calls("fn g() {}\nfn f() -> A<{ g()? }> { h()? }") == {("lib.rs::f", "lib.rs::g")}


def test_a_pointer_to_ever_deeper_pointers_ends_the_search():
    pointer = "struct A<T>(T);\nimpl<T> std::ops::Deref for A<T> { type Target = A<A<T>>; }\n"
    assert calls(pointer + "fn f(a: A<u8>) { a.x(); f(a) }") == {("lib.rs::f", "lib.rs::f")}


def test_a_diff_takes_use_for_an_import():
    source = b"use a::B;\nfn f() {}"
    code, words, *_ = LANGUAGE.strip(LANGUAGE.extract("lib.rs", source), source)
    assert (code.strip(), words) == (b"fn f() {}", {"use", "a", "B"})


def test_a_glob_of_an_enum_that_a_macro_makes():
    assert calls("use Made::*;\nfn f() { Variant(f()) }") == {("lib.rs::f", "lib.rs::f")}
