"""A project in which code runs with no call that names it."""

UNSEEN = {
    "mail/models.py": "from django.db import models\nclass Letter(models.Model):\n"
    "    def clean(self): ...\ndef draft(): return Letter()\n",
    "mail/migrations/0002_fill.py": "def fill(apps, editor):\n"
    "    editor.execute('UPDATE mail_letter SET id = 1')\n",
    "tool/cli.py": """\
import click, logging
def set_verbose(): ...
def keep(record): ...
verbose = click.Option(["-v"], callback=set_verbose)
@click.command()
def serve(): ...
serve.params.insert(0, verbose)
handler = logging.StreamHandler(keep)
logging.getLogger().addHandler(handler)
""",
    "tests/test_cli.py": "from tool import cli\ndef test_serve(): cli.serve()\n"
    "def test_nothing(): ...\n",
    "site/app.js": "import autoload from '@fastify/autoload';\n"
    "export function build(app) { app.register(autoload, { dir: 'plugins' }); }\n",
    "site/plugins/audit.js": "export default function audit(app) {}\n",
    "site/schema.js": "import { Schema } from 'mongoose';\n"
    "new Schema().pre('save', function stamp() {});\n",
    "site/menu.js": "export function openMenu() {}\n",
    "site/page.js": "import { openMenu } from './menu';\nopenMenu();\n",
    "site/app.test.js": "import { build } from './app';\ntest('boots', () => { build(); });\n",
    "site/schema.test.js": "import './schema';\ntest('saves', () => {});\n",
    "tests/test_page.py": "import playwright\ndef test_click(): ...\n",
    "shop/src/main/java/shop/Caches.java": """\
package shop;
import org.springframework.context.annotation.*;
@Configuration class Caches { @Bean Object priceCache() { return null; } }
""",
    "shop/src/test/java/shop/ShopTest.java": """\
package shop;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
@SpringBootTest class ShopTest { @Test void starts() {} }
""",
    "go.mod": "module example.invalid/m\n",
    "kind/kind.go": """\
package kind
import ("fmt"; "io")
type Kind int
const (
	Small Kind = iota
	Large
)
func (k Kind) String() string { return "kind" }
func (k Kind) Size() int { return 1 }
func Label() string { return Small.String() }
func Show() string { return fmt.Sprint(Large) }
type Source struct{}
func (s *Source) Read(p []byte) (int, error) { return 0, nil }
func (s *Source) first() { s.Read(nil) }
func Drain() { io.ReadAll(&Source{}) }
func Zero() { var s Source; io.ReadAll(&s) }
type Level int
func (l Level) Error() string { return "level" }
func Parse() Level { return 1 }
func Cast(n int) { _ = Level(n) }
type Row struct{ Level Level }
func Print() { fmt.Println(Row{}) }
func (r Row) flush() {}
func Flush(x any) { x.(interface{ flush() }).flush() }
""",
    "kind/kind_test.go": """\
package kind
import ("fmt"; "testing")
func TestLabel(t *testing.T) { Label() }
func TestShow(t *testing.T) { Show() }
func TestDrain(t *testing.T) { Drain() }
func TestZero(t *testing.T) { Zero() }
func TestParse(t *testing.T) { fmt.Println(Parse()) }
func TestPrint(t *testing.T) { Print() }
func TestNothing(t *testing.T) {}
""",
    "app/__init__.py": "",
    "app/core.py": """\
import importlib, json, shutil
from enum import Enum
class Money:
    def __eq__(self, other): ...
    def __len__(self): ...
ZERO = Money()
def same(a: Money, b): return a == b
class Colour(Enum):
    RED = 1
    def __str__(self): ...
class Encoder(json.JSONEncoder):
    def default(self, value): ...
def direct(encoder: Encoder): encoder.default(1)
def dump(): json.dumps({}, cls=Encoder)
class Sink:
    def write(self, data): ...
    def tally(self): ...
def note(sink: Sink): sink.write(sink.tally())
def copy(source): shutil.copyfileobj(source, Sink())
def load(name): return importlib.import_module("app.plugins." + name)
""",
    "app/plugins/__init__.py": "",
    "app/plugins/csv.py": "def prepare(): ...\ndef export(): ...\ndef twice(): export()\n"
    "prepare()\n",
    "tests/test_app.py": """\
import importlib
from app import core
def test_zero(): assert core.ZERO == 0
def test_same(): core.same(1, 1)
def test_red(): str(core.Colour.RED)
def test_direct(): core.direct(None)
def test_dump(): core.dump()
def test_copy(): core.copy(None)
def test_load(): core.load("csv")
def test_export(): core.load("csv").export()
def test_nothing(): ...
""",
    "src/main/java/a/Coin.java": """\
package a;
class Coin implements Comparable<Coin> {
  public String toString() { return ""; }
  public int compareTo(Coin other) { return 0; }
  static String label(Coin coin) { coin.compareTo(coin); return coin.toString(); }
  static String joined() { return "" + new Coin(); }
}
interface Rule { int apply(int n); default void log() {} }
class Rules {
  static void add(Rule rule) {}
  static void run(Rule rule) { rule.apply(1); }
  static void fill() { add(n -> n); }
}
enum Suit { HEARTS; public String toString() { return ""; } }
""",
    "src/test/java/a/CoinTest.java": """\
package a;
import org.junit.jupiter.api.*;
class CoinTest {
  @Test void joins() { Coin.joined(); }
  @Test void deals() { String s = "" + Suit.HEARTS; }
  @Test void idles() {}
}
""",
    "coin/Cargo.toml": '[package]\nname = "coin"\n',
    "coin/src/lib.rs": """\
use std::fmt;
pub enum Face { Heads, Tails }
impl fmt::Display for Face { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { todo!() } }
pub struct Cents(u8);
impl From<u8> for Cents { fn from(n: u8) -> Self { Cents(n) } }
pub fn pay(cents: Cents) {}
pub fn other() -> Cents { Cents(2) }
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn shows() { format!("{}", Face::Heads); }
    #[test]
    fn pays() { pay(1.into()); }
    #[test]
    fn idles() {}
}
""",
    "vm/ops.c": """\
#include "limit.h"
#define RUN(name) op_##name()
int op_add(void) { return 1; }
int op_sub(void) { return 1; }
int lone(void) { return 1; }
int from_table(void) { return 2; }
int from_assembly(void) { return 2; }
int twice(void) { return op_sub(); }
int step(void) { return RUN(add) + RUN(sub); }
int table(void) {
#include "ops.def"
}
""",
    "vm/codes.c": "#define BASE 1\nenum {\nFIRST = BASE,\nSECOND,\nAPART = 9,\nLAST };\n",
    "web/load.js": "exports.load = function load(name) { return require(`./plugins/${name}`); };\n",
    "web/lazy.js": "export async function lazy(name) { await import(`./plugins/${name}`); }\n",
    "web/plugins/pdf.js": "function register() {}\nregister();\n",
    "vm/box.cc": "template<class T> struct Box { void open() {} };\n"
    "template<> struct Box<int> { void open() {} };\n"
    "void unpack() { Box<int> box; box.open(); }\n",
    "vm/ops.def": "return from_table() + LIMIT;\n",
    "vm/start.S": "call from_assembly\n",
    "vm/limit.h": "#define LIMIT 3\n",
    "vm/test_ops.c": "int step(void); int table(void);\n"
    "void test_step(void) { step(); }\nvoid test_table(void) { table(); }\n",
}
