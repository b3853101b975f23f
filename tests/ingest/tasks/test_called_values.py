"""Updates of functions that call through wrappers, pointers and services."""

import pytest
from edits import Edited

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
        ("seat.jsx", "<Inner />", "<br />"),
        ("motor.c", "  turn();", "  motor->spin = turn; motor->spin();"),
        ("till.py", "print(1)", "stock_pb2_grpc.StockStub(1).Count(1)"),
    ],
)
def test_an_edit_resolves_only_its_own_file(path, old, new):
    assert Edited(FILES).replace(path, old, new) == {path}


def test_what_a_wrapper_passes_to_callbacks_concerns_its_callers():
    wrapper = """\
import { Server } from "socket.io";
export function connected(run: any) {
  return new Server().use(run);
}
"""
    user = 'import { connected } from "./io";\nconnected((socket) => socket.emit("a"));\n'
    project = Edited({"io.ts": wrapper, "user.ts": user})
    assert project.replace("io.ts", "use(run)", "on(run, null)") == {"io.ts", "user.ts"}
