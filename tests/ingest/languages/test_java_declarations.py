"""What Java's symbols say of themselves, which annotated cases cannot check."""

from annotated import graph_of

SOURCE = """package shop;
/**
 * Holds items.
 */

@Deprecated
public final class Cart<T> extends Base {
    // In cents.
    // Never negative.
    private int total = 0; // Not about add.
    @Override protected void add(final T item,
                                 int... counts) throws Exception {}
}
"""


def test_signatures_docs_and_qualified_names():
    symbols = [node.properties for node in graph_of({"Cart.java": SOURCE}).nodes]
    seen = {s["qualified_name"]: (s["signature"], s.get("doc")) for s in symbols if s.get("line")}
    assert seen == {
        "shop.Cart": ("public final class Cart<T> extends Base", "Holds items."),
        "shop.Cart.total": ("private int total", "In cents.\nNever negative."),
        "shop.Cart.add": ("protected void add(final T item, int... counts) throws Exception", None),
    }
