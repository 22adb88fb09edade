// Prints the truth file of a Go folder (score.py describes the shape), from go/types.
//
//	go run bench/oracles/golang.go FOLDER > truth.json
//
// Dependencies come through `go list`, which may download them; a missing one leaves its calls
// unjudged. So are calls of func-typed values, and every call in a file that build constraints
// exclude. Conversions and composite literals are not calls. An import lists each non-test file
// of the package, whatever its constraints.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

type record = map[string]any

// A listed package is one that `go list` found: in the project, a dependency or the standard library.
type listed struct {
	ImportPath, Dir, Name string
	GoFiles               []string
	ImportMap             map[string]string
	checked               *types.Package
}

var (
	root        string
	fileSet     = token.NewFileSet()
	syntax      = map[string]*ast.File{}
	packages    = map[string]*listed{}
	folders     = map[string][]string{}  // the project's files, by folder
	idAt        = map[token.Pos]string{} // a definition's name -> file#Qualified
	owners      = map[ast.Node]string{}
	definitions = []record{}
	imports     = []record{}
	calls       = []record{}
	unresolved  = []record{}
	external    int
)

func relative(path string) string {
	name, _ := filepath.Rel(root, path)
	return filepath.ToSlash(name)
}

// lineOf ignores //line directives, which point into other files.
func lineOf(position token.Pos) int { return fileSet.PositionFor(position, false).Line }

func parse(path string) *ast.File {
	if syntax[path] == nil {
		file, err := parser.ParseFile(fileSet, path, nil, parser.SkipObjectResolution)
		if file == nil {
			fail(err)
		}
		syntax[path] = file
	}
	return syntax[path]
}

func fail(cause any) {
	fmt.Fprintln(os.Stderr, cause)
	os.Exit(2)
}

// listModule works on copies of go.mod and go.sum, so that the project stays as it is.
func listModule(folder string) {
	scratch, err := os.MkdirTemp("", "oracle")
	if err != nil {
		fail(err)
	}
	defer os.RemoveAll(scratch)
	for _, name := range []string{"go.mod", "go.sum"} {
		content, _ := os.ReadFile(filepath.Join(folder, name))
		os.WriteFile(filepath.Join(scratch, name), content, 0o600)
	}
	command := exec.Command("go", "list", "-e", "-deps", "-test", "-mod=mod", "-modfile", filepath.Join(scratch, "go.mod"),
		"-json=ImportPath,Dir,Name,GoFiles,ImportMap", "./...")
	command.Dir, command.Stderr = folder, os.Stderr
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off")
	output, _ := command.Output()
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		found := &listed{}
		if decoder.Decode(found) != nil {
			return
		}
		// "p [q.test]" is p rebuilt for a test; p itself is listed too.
		if known := packages[found.ImportPath]; !strings.Contains(found.ImportPath, " ") && (known == nil || folders[known.Dir] == nil) {
			packages[found.ImportPath] = found
		}
	}
}

type importer func(path string) (*types.Package, error)

func (load importer) Import(path string) (*types.Package, error) { return load(path) }

func check(path string, files []*ast.File, load importer, info *types.Info) *types.Package {
	config := types.Config{Importer: load, IgnoreFuncBodies: info == nil, Error: func(error) {}}
	checked, _ := config.Check(path, fileSet, files, info)
	return checked
}

func load(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	found := packages[path]
	if found == nil || len(found.GoFiles) == 0 {
		return nil, fmt.Errorf("no package %s", path)
	}
	if found.checked == nil {
		found.checked = types.NewPackage(path, found.Name) // ends an import cycle
		var files []*ast.File
		for _, name := range found.GoFiles {
			files = append(files, parse(filepath.Join(found.Dir, name)))
		}
		found.checked = check(path, files, func(imported string) (*types.Package, error) {
			if vendored := found.ImportMap[imported]; vendored != "" {
				imported = vendored
			}
			return load(imported)
		}, nil)
	}
	return found.checked, nil
}

// nameOf finds the name in f, x.f, (f), f[T] and *T.
func nameOf(expression ast.Expr) *ast.Ident {
	switch node := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.StarExpr:
		return nameOf(node.X)
	case *ast.IndexExpr:
		return nameOf(node.X)
	case *ast.IndexListExpr:
		return nameOf(node.X)
	}
	return nil
}

func findDefinitions(path string) {
	file, seen := relative(path), map[string]bool{}
	define := func(name *ast.Ident, prefix, kind string, span ast.Node) string {
		qualified := prefix + name.Name
		idAt[name.Pos()] = file + "#" + qualified
		if !seen[qualified] && name.Name != "_" {
			seen[qualified] = true
			definitions = append(definitions, record{"file": file, "name": name.Name, "qualified": qualified,
				"kind": kind, "start": lineOf(span.Pos()), "end": lineOf(span.End())})
		}
		return qualified + "."
	}
	for _, declaration := range parse(path).Decls {
		prefix := ""
		if function, ok := declaration.(*ast.FuncDecl); ok {
			kind := "function"
			if function.Recv.NumFields() > 0 && nameOf(function.Recv.List[0].Type) != nil {
				kind, prefix = "method", nameOf(function.Recv.List[0].Type).Name+"."
			}
			prefix = define(function.Name, prefix, kind, function)
			owners[function] = idAt[function.Name.Pos()]
		}
		for node := range ast.Preorder(declaration) {
			spec, ok := node.(*ast.TypeSpec)
			if !ok {
				continue
			}
			switch body := spec.Type.(type) {
			case *ast.StructType:
				define(spec.Name, prefix, "struct", spec)
			case *ast.InterfaceType:
				inner := define(spec.Name, prefix, "interface", spec)
				for _, method := range body.Methods.List {
					for _, name := range method.Names {
						define(name, inner, "method", method)
					}
				}
			default:
				define(spec.Name, prefix, "type", spec)
			}
		}
	}
}

func findImports(path string) {
	seen := map[string]bool{}
	for _, spec := range parse(path).Imports {
		name, _ := strconv.Unquote(spec.Path.Value)
		if found := packages[name]; found != nil && !seen[name] {
			seen[name] = true
			for _, target := range folders[found.Dir] {
				if !strings.HasSuffix(target, "_test.go") && parse(target).Name.Name == found.Name {
					imports = append(imports, record{"from": relative(path), "to": relative(target)})
				}
			}
		}
	}
}

func findCalls(path string, info *types.Info) {
	for _, declaration := range parse(path).Decls {
		from := owners[declaration]
		if from == "" {
			from = relative(path) + "#"
		}
		for node := range ast.Preorder(declaration) {
			call, ok := node.(*ast.CallExpr)
			if !ok || info.Types[call.Fun].IsType() {
				continue
			}
			name := nameOf(call.Fun)
			if name == nil {
				if _, literal := ast.Unparen(call.Fun).(*ast.FuncLit); !literal {
					unresolved = append(unresolved, record{"from": from, "name": "", "line": lineOf(call.Lparen)})
				}
				continue
			}
			switch target := info.Uses[name].(type) {
			case *types.Builtin:
				external++
				continue
			case *types.Func:
				if to := idAt[target.Pos()]; to != "" {
					calls = append(calls, record{"from": from, "to": to, "line": lineOf(name.Pos()), "kind": "call"})
					continue
				}
				if folders[filepath.Dir(fileSet.PositionFor(target.Pos(), false).Filename)] == nil {
					external++
					continue
				}
			}
			unresolved = append(unresolved, record{"from": from, "name": name.Name, "line": lineOf(name.Pos())})
		}
	}
}

// checkFolder checks a package with its tests, then its external tests against that result.
func checkFolder(folder string) *types.Info {
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	context, byName := build.Default, map[string][]*ast.File{}
	context.CgoEnabled = false
	for _, path := range folders[folder] {
		if built, _ := context.MatchFile(folder, filepath.Base(path)); built {
			name := parse(path).Name.Name
			byName[name] = append(byName[name], parse(path))
		}
	}
	withTests := map[string]*types.Package{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		withTests[name] = check(folder+"/"+name, byName[name], func(path string) (*types.Package, error) {
			if found := packages[path]; found != nil && found.Dir == folder && withTests[found.Name] != nil {
				return withTests[found.Name], nil
			}
			return load(path)
		}, info)
	}
	return info
}

func main() {
	if len(os.Args) != 2 {
		fail("usage: go run golang.go FOLDER")
	}
	absolute, _ := filepath.Abs(os.Args[1])
	var err error
	if root, err = filepath.EvalSymlinks(absolute); err != nil {
		fail(err)
	}
	var files, modules []string
	filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			fail(err)
		case entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "vendor"):
			return filepath.SkipDir
		case entry.Name() == "go.mod":
			modules = append(modules, filepath.Dir(path))
		case entry.Type().IsRegular() && strings.HasSuffix(path, ".go"):
			files = append(files, path)
			folders[filepath.Dir(path)] = append(folders[filepath.Dir(path)], path)
			findDefinitions(path)
		}
		return nil
	})
	if len(modules) == 0 {
		fail("no go.mod in " + root + ": give a module's folder")
	}
	for _, module := range modules {
		listModule(module)
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		info := checkFolder(folder)
		for _, path := range folders[folder] {
			findImports(path)
			findCalls(path, info)
		}
	}
	edges := map[[2]any]bool{}
	for _, call := range calls {
		edges[[2]any{call["from"], call["to"]}] = true
	}
	sites := len(calls) + external + len(unresolved)
	counts := record{"files": len(files), "definitions": len(definitions), "imports": len(imports), "calls": len(calls),
		"distinctEdges": len(edges), "sites": sites, "resolvedSites": len(calls), "externalSites": external,
		"unresolvedSites": len(unresolved), "unjudgedShare": math.Round(1e4*float64(len(unresolved))/float64(max(sites, 1))) / 1e4}
	json.NewEncoder(os.Stderr).Encode(counts)
	json.NewEncoder(os.Stdout).Encode(record{"counts": counts, "definitions": definitions, "imports": imports, "calls": calls, "unresolved": unresolved})
}
