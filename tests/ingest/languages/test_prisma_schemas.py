"""A Prisma schema is read as TypeScript's facts."""

from codehop_ingest.languages import language_of


def facts_of(text):
    return language_of("schema.prisma").extract("schema.prisma", text.encode())


def test_a_field_has_its_line_and_its_comment():
    facts = facts_of("model User {\n  /// How to reach them.\n  email String @unique // a {\n}\n")
    assert [(d.name, d.line, d.end_line, d.signature, d.doc) for d in facts.definitions] == [
        ("User", 1, 4, "model User", ""),
        ("email", 3, 3, "email String @unique", "How to reach them."),
    ]
    assert facts.problems == []


def test_a_block_that_is_not_closed_is_reported_and_the_rest_is_read():
    facts = facts_of("model User {\n  id Int\n\nenum Role { ADMIN GUEST }\n")
    assert [each.name for each in facts.definitions] == ["User", "id", "Role", "ADMIN", "GUEST"]
    assert facts.problems == ["syntax error at line 1"]
