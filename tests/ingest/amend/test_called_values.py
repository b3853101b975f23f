"""Updates of functions that call through wrappers, pointers and services."""

import pytest
from amending import Amendable

from codehop_queries.model.amendment import Unfit

FILES = {
    "seat.jsx": """\
function Seat() { return <li />; }
function withAuth(Inner) {
  return (props) => <Inner />;
}
export const Private = withAuth(Seat);
export const Lobby = () => <Private />;
""",
    "saving.js": """\
import { debounce } from "lodash";
function save() {}
export const later = debounce(save);
""",
    "hall.js": """\
import { later } from "./saving";
export function open() {
  console.log(1);
}
export function close() {
  console.log(2);
  later();
}
""",
    "motor.c": """\
struct motor { void (*spin)(void); };
void turn(void) {}
void drive(struct motor *motor) {
  turn();
}
""",
    "till.py": """\
import stock_pb2_grpc
def greet():
    print(1)
def sell(channel):
    stock_pb2_grpc.StockStub(channel).Reserve(1)
""",
}


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("hall.js", "console.log(1);", "console.log(1);\n  later();"),
        ("hall.js", "  later();\n", ""),
        ("till.py", "print(1)", "print(1)\n    print(2)"),
    ],
)
def test_an_edit_leaves_the_graph_of_a_whole_build(path, old, new):
    project = Amendable(FILES)
    project.amend({path: FILES[path].replace(old, new)})
    assert project.differences_from_a_build() == []


@pytest.mark.parametrize(
    ("path", "old", "new", "reason"),
    [
        ("seat.jsx", "<Inner />", "<br />", "holds a value"),
        ("motor.c", "  turn();", "  motor->spin();", "function pointer"),
        ("motor.c", "  turn();", "  motor->spin = turn;", "function pointer"),
        ("till.py", "print(1)", "stock_pb2_grpc.StockStub(1).Count(1)", "channel"),
    ],
)
def test_an_edit_that_other_code_depends_on_is_unfit(path, old, new, reason):
    with pytest.raises(Unfit, match=reason):
        Amendable(FILES).amend({path: FILES[path].replace(old, new)})


def test_an_edit_that_changes_what_a_wrapper_passes_to_callbacks_is_unfit():
    wrapper = """\
import { Server } from "socket.io";
export function connected(run: any) {
  return new Server().use(run);
}
"""
    user = 'import { connected } from "./io";\nconnected((socket) => socket.emit("a"));\n'
    project = Amendable({"io.ts": wrapper, "user.ts": user})
    with pytest.raises(Unfit, match="types"):
        project.amend({"io.ts": wrapper.replace("use(run)", "on(run, null)")})
