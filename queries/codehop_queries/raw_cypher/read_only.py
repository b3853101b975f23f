"""Decides whether a user's Cypher only reads the graph.

A READ session refuses writes, but still lets a query fetch a URL, end others' transactions or drop
a projection. So the operators and procedures in its plan must be on a list. A plan names no
functions and does not unfold a subquery inside an expression, so the text is checked as well.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from codehop_queries.errors import RequestError

_OPERATORS = re.compile(
    r"""
    (Partitioned)? (
        AllNodesScan | NodeByLabelScan | (Union|Intersection|Subtraction)NodeByLabelsScan
      | NodeBy(Element)?IdSeek | (Multi|AssertingMulti)?Node(Unique)?IndexSeek(ByRange)?
      | NodeIndex(Contains|EndsWith)?Scan | AssertSame(Node|Relationship)
      | (Directed|Undirected) (
            AllRelationshipsScan | RelationshipTypeScan | UnionRelationshipTypesScan
          | RelationshipBy(Element)?IdSeek | Relationship(Unique)?IndexSeek(ByRange)?
          | RelationshipIndex(Contains|EndsWith)?Scan )
      | (Node|Relationship)CountFromCountStore | Unwind )
  | (Optional|VarLength|BFSPruningVarLength)?Expand | (Stateful)?ShortestPath | Repeat | Trail
  | (Let)?(SelectOr)?(Anti)?SemiApply | (RollUp|Conditional|AntiConditional)?Apply | Anti
  | (Node(LeftOuter|RightOuter)?|Value)HashJoin | CartesianProduct | Triadic(Selection|Build|Filter)
  | (Eager|Ordered)Aggregation | (Ordered)?(Distinct|Union) | (Partial)?(Sort|Top|Top1WithTies)
  | (Exhaustive)?Limit | Skip | Filter | Projection | ProjectEndpoints | CacheProperties | Eager
  | Optional | Argument | ArgumentTracker | NullifyMetadata | PreserveOrder | EmptyRow
  | EmptyResult | ProduceResults | ProcedureCall | Show(Indexes|Constraints|Functions|Procedures)
    """,
    re.VERBOSE,
)
_ROUTINES = re.compile(
    r"""
    db\.(labels|relationshipTypes|propertyKeys|nameFromElementId) | dbms\.components
  | db\.schema\.(visualization|nodeTypeProperties|relTypeProperties)
  | db\.index\.(fulltext|vector)\.query(Nodes|Relationships)
  | gds\.(version|list|graph\.list|graph\.exists) | gds\.(util|similarity|linkprediction)\.\w+
  | gds\.[\w.]+\.(stream|stats)(\.estimate)?
  | (date|datetime|localdatetime|time|localtime|duration|point|vector\.similarity)\.\w+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TOKEN = re.compile(
    r"""
    (?P<comment> //[^\r\n]* | /\*.*?\*/ )
  | (?P<name> \w+ | (?:`[^`]*`)+ )
  | '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" | [!-~]
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:\\|u+([0-9a-fA-F]{4}))")


def tokens(text: str) -> Iterator[re.Match[str]]:
    """Names, strings and signs, without comments."""
    return (each for each in _TOKEN.finditer(_ESCAPE.sub(_decode, text)) if not each["comment"])


def check_text(text: str) -> None:
    """Refuse LOAD CSV, and any namespaced procedure or function that is not known to be safe."""
    previous, dotted = "", ""
    for token in tokens(text):
        word = token[0]
        if (previous.upper(), word.upper()) == ("LOAD", "CSV"):
            raise refusal("LOAD CSV")
        if word == "(" and "." in dotted:
            _check_routine(dotted)
        if token["name"]:
            dotted = (f"{dotted}." if previous == "." and dotted else "") + word.strip("`")
        elif word != "." or previous == ".":
            dotted = ""
        previous = word


def check_plan(plan: Mapping[str, Any]) -> None:
    """Refuse an EXPLAIN plan with an operator or a procedure that is not known to be safe."""
    steps = [plan]
    for step in steps:
        steps += step.get("children", ())
        operator = re.split(r"[@(]", step["operatorType"])[0]
        if not _OPERATORS.fullmatch(operator):
            raise refusal(operator)
        if operator == "ProcedureCall":
            _check_routine(step["args"].get("Details", "").partition("(")[0])


def refusal(what: str) -> RequestError:
    return RequestError(
        f"Here codehop only reads the graph, so it does not allow {what}. "
        "For anything else, use Neo4j Browser or cypher-shell."
    )


def _check_routine(name: str) -> None:
    if not _ROUTINES.fullmatch(name):
        raise refusal(name)


def _decode(escape: re.Match[str]) -> str:
    """Cypher decodes these before it splits the text, so an ASCII one could hide a keyword."""
    if escape[1] is None:
        return escape[0]
    character = chr(int(escape[1], 16))
    if character.isascii():
        raise RequestError(f"Write the character itself, or use a parameter, for {escape[0]}.")
    return character
