// The oracle for Go: writes the calls that go/types resolves as a truth file (../README.md).
//
// usage: GOPATH=/usr/share/gocode go run go_types.go ROOT OUT.json.gz
//
// ROOT holds go.mod, and its last part names the corpus. Other modules are read as source from
// GOPATH, where Debian's golang-*-dev packages put them. The build is linux/amd64 without cgo,
// tests included; files outside that build get no definitions. Type errors go to stderr.
package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

type object = map[string]any

var (
	root, module string
	fset         = token.NewFileSet()
	info         = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}}
	packages    = map[string]*types.Package{}
	checkers    = map[string]*types.Checker{}
	files       []*ast.File
	definitions []object
	ids         = map[token.Pos]int{} // by the position of a definition's name, or of its file
	named       []types.Type          // the corpus's own types
	calls       []object
	seen        = map[[2]int]bool{}
	allowed     = map[int][]int{}
	incomplete  = map[int]bool{}
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func parse(dir string, names []string, own bool) (parsed []*ast.File) {
	for _, name := range names {
		parsed = append(parsed, must(parser.ParseFile(fset, filepath.Join(dir, name), nil, parser.ParseComments)))
	}
	if own {
		files = append(files, parsed...)
	}
	return parsed
}

func check(path, dir string, names []string, own bool) {
	config, recorded := &types.Config{Importer: importer{}, IgnoreFuncBodies: !own, Error: func(error) {}}, (*types.Info)(nil)
	if own {
		config.Error, recorded = func(err error) { fmt.Fprintln(os.Stderr, err) }, info
	}
	packages[path] = types.NewPackage(path, "")
	checkers[path] = types.NewChecker(config, fset, packages[path], recorded)
	checkers[path].Files(parse(dir, names, own))
}

type importer struct{}

func (importer) Import(path string) (*types.Package, error) {
	if pkg := packages[path]; pkg != nil {
		return pkg, nil
	}
	std, gopath := build.Default.GOROOT+"/src/", build.Default.GOPATH+"/src/"
	dirs := []string{std + path, std + "vendor/" + path, gopath + path, gopath + regexp.MustCompile(`/v\d+\b`).ReplaceAllString(path, "")}
	own := strings.HasPrefix(path+"/", module+"/")
	if own {
		dirs = []string{root + path[len(module):]}
	}
	for _, dir := range dirs {
		if found, err := build.ImportDir(dir, 0); err == nil {
			check(path, dir, found.GoFiles, own)
			return packages[path], nil
		}
	}
	return nil, fmt.Errorf("not in GOPATH")
}

// load checks every package, and only then adds the tests, which may import in the other direction.
func load() {
	found := map[string]*build.Package{}
	filepath.WalkDir(root, func(dir string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() && slices.Contains([]string{".git", "testdata", "vendor"}, entry.Name()) {
			return fs.SkipDir
		} else if pkg, err := build.ImportDir(dir, 0); entry.IsDir() && err == nil {
			found[module+dir[len(root):]] = pkg
			must(importer{}.Import(module + dir[len(root):]))
		}
		return nil
	})
	for _, path := range slices.Sorted(maps.Keys(found)) {
		checkers[path].Files(parse(found[path].Dir, found[path].TestGoFiles, true))
		check(path+"_test", found[path].Dir, found[path].XTestGoFiles, true)
	}
}

func define(file *ast.File) {
	path := fset.File(file.Pos()).Name()[len(root)+1:]
	line := func(pos token.Pos) int { return fset.PositionFor(pos, false).Line }
	ids[file.Pos()] = len(definitions)
	definitions = append(definitions, object{"file": path, "name": "<module>", "line": 0, "first": 0, "last": fset.File(file.Pos()).LineCount()})
	add := func(name *ast.Ident, node ast.Node, doc *ast.CommentGroup) {
		first := node.Pos()
		if doc != nil {
			first = doc.Pos()
		}
		ids[name.Pos()] = len(definitions)
		definitions = append(definitions, object{"file": path, "name": name.Name, "line": line(name.Pos()), "first": line(first), "last": line(node.End())})
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(node.Name, node, node.Doc)
		case *ast.GenDecl:
			if node.Tok == token.TYPE && !node.Lparen.IsValid() {
				node.Specs[0].(*ast.TypeSpec).Doc = node.Doc
			}
		case *ast.TypeSpec:
			add(node.Name, node, node.Doc)
			if declared := info.Defs[node.Name]; declared != nil {
				named = append(named, declared.Type())
			}
			if iface, ok := node.Type.(*ast.InterfaceType); ok {
				for _, method := range iface.Methods.List {
					for _, name := range method.Names {
						add(name, method, method.Doc)
						incomplete[ids[name.Pos()]] = true // an edge from here shows dispatch, and is not judged
					}
				}
			}
		}
		return true
	})
}

// resolve gives what an expression names and, for a method, the receiver's type past any embedding.
func resolve(expr ast.Expr) (used types.Object, receiver types.Type) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return info.Uses[expr], nil
	case *ast.StarExpr: // the conversion (*T)(x)
		return resolve(expr.X)
	case *ast.IndexExpr:
		return resolve(expr.X)
	case *ast.IndexListExpr:
		return resolve(expr.X)
	case *ast.SelectorExpr:
		if selection := info.Selections[expr]; selection != nil {
			receiver = deref(selection.Recv())
			for _, field := range selection.Index()[:len(selection.Index())-1] {
				receiver = deref(receiver.Underlying().(*types.Struct).Field(field).Type())
			}
		}
		return info.Uses[expr.Sel], receiver
	}
	return nil, nil
}

func deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func implements(t, other types.Type) bool {
	iface, ok := other.Underlying().(*types.Interface)
	return ok && (types.Implements(t, iface) || types.Implements(types.NewPointer(t), iface))
}

// with appends the id of a definition, unless it is outside the corpus or already there.
func with(list []int, declared types.Object) []int {
	if declared != nil {
		if id, ok := ids[declared.Pos()]; ok && !slices.Contains(list, id) {
			return append(list, id)
		}
	}
	return list
}

// reach allows a function and its implementations, and gives the targets that find a call to it.
func reach(caller int, fn *types.Func, receiver types.Type) []int {
	targets := with(nil, fn)
	for _, t := range named {
		if receiver == nil {
			break
		} else if method, _, _ := types.LookupFieldOrMethod(t, true, fn.Pkg(), fn.Name()); method == nil {
			continue
		} else if implements(t, receiver) {
			allowed[caller] = with(allowed[caller], method)
		} else if len(targets) > 0 && implements(receiver, t) {
			targets = with(targets, method)
		}
	}
	return targets
}

func visit(caller int, node ast.Node) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CompositeLit:
			if info.TypeOf(node) == nil { // within an expression that has an error
				break
			} else if t, ok := deref(info.TypeOf(node)).(interface{ Obj() *types.TypeName }); ok {
				allowed[caller] = with(allowed[caller], t.Obj())
			}
		case *ast.CallExpr:
			used, receiver := resolve(node.Fun)
			_, literal := ast.Unparen(node.Fun).(*ast.FuncLit)
			if fn, ok := used.(*types.Func); ok {
				if targets := reach(caller, fn, receiver); len(targets) > 0 && !seen[[2]int{caller, targets[0]}] {
					seen[[2]int{caller, targets[0]}] = true
					calls = append(calls, object{"caller": caller, "targets": targets, "named": true})
				}
			} else if info.Types[node.Fun].IsType() {
				allowed[caller] = with(allowed[caller], used)
			} else if !literal && !info.Types[node.Fun].IsBuiltin() {
				incomplete[caller] = true
			}
			for _, argument := range node.Args { // a function handed over as a callback, or T in new(T)
				passed, receiver := resolve(argument)
				if fn, ok := passed.(*types.Func); ok {
					reach(caller, fn, receiver)
					allowed[caller] = with(allowed[caller], fn)
				} else if used == types.Universe.Lookup("new") || used == types.Universe.Lookup("make") {
					allowed[caller] = with(allowed[caller], passed)
				}
			}
		}
		return true
	})
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: go run go_types.go ROOT OUT.json.gz")
	}
	root = must(filepath.Abs(os.Args[1]))
	module = string(regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`).FindSubmatch(must(os.ReadFile(root + "/go.mod")))[1])
	build.Default.GOOS, build.Default.GOARCH, build.Default.CgoEnabled = "linux", "amd64", false
	packages["unsafe"] = types.Unsafe
	load()
	for _, file := range files {
		define(file)
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				visit(ids[fn.Name.Pos()], fn)
			} else {
				visit(ids[file.Pos()], decl)
			}
		}
	}
	complete := slices.DeleteFunc(slices.Sorted(maps.Values(ids)), func(id int) bool { return incomplete[id] })
	maps.DeleteFunc(allowed, func(_ int, list []int) bool { return list == nil })
	out := gzip.NewWriter(must(os.Create(os.Args[2])))
	must(0, json.NewEncoder(out).Encode(object{"corpus": filepath.Base(root), "oracle": "go/types " + runtime.Version(),
		"definitions": definitions, "calls": calls, "allowed": allowed, "complete": complete}))
	must(0, out.Close())
}
