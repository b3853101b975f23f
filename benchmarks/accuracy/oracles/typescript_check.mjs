// The oracle for TypeScript: writes the calls that the type checker resolves as a truth
// file (../README.md).
//
// usage: node typescript_check.mjs ROOT OUT.json.gz
//
// ROOT holds src/ and package.json, and its last part names the corpus. Install typescript@5 and
// the packages that the corpus imports in a folder above ROOT. Unresolved imports go to stderr.
// Adjacent overload signatures and their implementation are one definition. A function written as
// a property of a call's argument, as in `run({ done: () => ... })`, counts as anonymous.

import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

if (process.argv.length !== 4) throw new Error('usage: node typescript_check.mjs ROOT OUT.json.gz');
const root = fs.realpathSync(process.argv[2]);
const ts = createRequire(root + '/')('typescript');
const config = (name) => ts.readConfigFile(path.join(root, name), ts.sys.readFile).config;
const self = config('package.json').name;
const names = ts.sys.readDirectory(root + '/src', ['.ts', '.tsx']).sort();
const { options } = ts.convertCompilerOptionsFromJson({
  strict: true, target: 'esnext', module: 'esnext', moduleResolution: 'bundler', jsx: 'preserve', esModuleInterop: true,
  baseUrl: '.', paths: { [self]: ['src'], [self + '/*']: ['src/*'], ...config('tsconfig.json')?.compilerOptions?.paths },
}, root);
const program = ts.createProgram(names, { ...options, configFilePath: root + '/tsconfig.json' });
const checker = program.getTypeChecker();
const files = names.map((name) => program.getSourceFile(name));

const definitions = [];
const ids = new Map(); // by declaration, by the function or class it holds, and by source file
const implementers = []; // the types of the corpus's classes, interfaces and object literals
const calls = new Map();
const allowed = {};
const incomplete = new Set();

const isWrapper = (node) => ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) ||
  ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node) || ts.isExpressionWithTypeArguments(node);
const unwrap = (node) => (node && isWrapper(node) ? unwrap(node.expression) : node);
const isFunctionValue = (node) => !!node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
const isAccess = (node) => ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
const isSuper = (node) => node.kind === ts.SyntaxKind.SuperKeyword;
const idsOf = (nodes) => [...new Set(nodes.map((node) => ids.get(node)).filter((id) => id !== undefined))];
const members = (type, name) => checker.getPropertyOfType(checker.getApparentType(type), name)?.declarations ?? [];
const variants = (type) => (type.isUnion() ? type.types : [type]);

function isArgument({ parent }) {
  if (isWrapper(parent) || ts.isObjectLiteralExpression(parent) || ts.isPropertyAssignment(parent) || ts.isArrayLiteralExpression(parent)) return isArgument(parent);
  return ts.isCallOrNewExpression(parent) || ts.isJsxExpression(parent);
}

/** The function or class that a node defines under a name, if it does. */
function defined(node) {
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || (ts.isPropertyAssignment(node) && !isArgument(node))) {
    const value = unwrap(node.initializer);
    return value && (isFunctionValue(value) || ts.isClassExpression(value)) ? value : undefined;
  }
  if (ts.isMethodSignature(node)) {
    const owner = ts.findAncestor(node.parent, (n) => !ts.isTypeLiteralNode(n) && !ts.isIntersectionTypeNode(n) && !ts.isUnionTypeNode(n));
    return ts.isInterfaceDeclaration(owner) || ts.isTypeAliasDeclaration(owner) ? node : undefined;
  }
  if (ts.isFunctionExpression(node) || ts.isClassExpression(node)) return node.name && !ids.has(node) ? node : undefined;
  return ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isMethodDeclaration(node) ||
    ts.isConstructorDeclaration(node) || ts.isAccessor(node) ? node : undefined;
}

function define(node, previous) {
  const file = node.getSourceFile();
  const line = (position) => file.getLineAndCharacterOfPosition(position).line + 1;
  const value = defined(node);
  if (ts.isSourceFile(node)) {
    ids.set(node, definitions.push({ file: path.relative(root, file.fileName), name: '<module>', line: 0, first: 0, last: line(file.end) }) - 1);
  } else if (value) {
    const name = node.name?.getText() ?? (ts.isConstructorDeclaration(node) ? 'constructor' : 'default');
    const keyword = node.getChildren().find((child) => child.kind !== ts.SyntaxKind.SyntaxList && !ts.isJSDoc(child));
    const whole = ts.isVariableDeclaration(node) && node.parent.declarations?.[0] === node ? node.parent.parent : node;
    const place = { line: line((node.name ?? keyword).getStart()), last: line(node.end) };
    const overloads = previous?.kind === node.kind && ts.isFunctionLike(node) && !ts.isAccessor(node) && !previous.body &&
      definitions[ids.get(previous)]?.name === name;
    if (overloads) Object.assign(definitions[ids.get(previous)], place);
    else definitions.push({ file: definitions[ids.get(file)].file, name, ...place, first: line(whole.jsDoc?.at(-1)?.pos ?? whole.getStart()) });
    const id = overloads ? ids.get(previous) : definitions.length - 1;
    ids.set(node, id).set(value, id);
    if (value.body || ts.isClassLike(value)) incomplete.delete(id);
    else incomplete.add(id); // an edge from a bare signature shows dispatch, and is not judged
  }
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) implementers.push(checker.getDeclaredTypeOfSymbol(checker.getTypeAtLocation(node).symbol));
  if (ts.isObjectLiteralExpression(node) && node.properties.length) implementers.push(checker.getTypeAtLocation(node));
  let sibling;
  ts.forEachChild(node, (child) => { define(child, sibling); sibling = child; });
}

/** The members of the same name in the types that a class, interface or object literal builds on. */
function inherited(owner, name) {
  if (ts.isObjectLiteralExpression(owner)) return variants(checker.getContextualType(owner) ?? checker.getAnyType()).flatMap((type) => members(type, name));
  return (owner.heritageClauses ?? []).flatMap((clause) => clause.types).map((base) => checker.getTypeAtLocation(base))
    .flatMap((type) => [...members(type, name), ...(type.symbol?.declarations ?? []).flatMap((above) => inherited(above, name))]);
}

/** The members that may run in place of a called one: by inheritance, or by shape for an interface. */
function overriding(receiver, name, declarations) {
  const shapes = declarations.some((node) => ts.isClassLike(node.parent)) ? [] : variants(checker.getNonNullableType(checker.getTypeAtLocation(receiver)))
    .map((type) => checker.getPropertiesOfType(checker.getApparentType(type)).filter((member) => !(member.flags & ts.SymbolFlags.Optional)));
  return implementers.filter((type) => members(type, name).length && (
    shapes.some((shape) => shape.every((member) => type.getProperties().some((own) => own.escapedName === member.escapedName))) ||
    (type.symbol?.declarations ?? []).some((owner) => inherited(owner, name).some((node) => declarations.includes(node)))
  )).flatMap((type) => members(type, name)).flatMap((node) => [node, ...aliased(node)]);
}

/** What `{ f }` or `{ key: f }` refers to. */
function aliased(node) {
  if (ts.isShorthandPropertyAssignment(node)) return declarationsOf(checker.getShorthandAssignmentValueSymbol(node));
  return ts.isPropertyAssignment(node) ? declarationsOf(symbolOf(node.initializer)) : [];
}

function symbolOf(node) {
  node = unwrap(node);
  return checker.getSymbolAtLocation(ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression) ? node.argumentExpression : node);
}

function declarationsOf(symbol) {
  const found = (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
  return found.filter((node) => !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node) && !ts.isModuleDeclaration(node));
}

// `callers` is the caller, followed by the other definitions that its calls may be given to.
function allow(callers, nodes) {
  for (const id of idsOf(nodes)) for (const caller of callers) (allowed[caller] ??= new Set()).add(id);
}

function record(callers, callee, declarations, named) {
  const name = isAccess(callee) && symbolOf(callee)?.name;
  if (name && !isSuper(callee.expression)) allow(callers, overriding(callee.expression, name, declarations));
  if (!idsOf(declarations).length) return;
  const nodes = [...declarations, ...(name ? declarations.flatMap((node) => inherited(node.parent, name)) : [])];
  const targets = idsOf(nodes);
  const key = `${callers[0]} ${targets[0]}`;
  const known = calls.get(key) ?? { targets: [], named };
  calls.set(key, { caller: callers[0], targets: [...new Set([...known.targets, ...targets])], named: named || known.named });
  allow(callers.slice(1), nodes);
}

function call(callers, node, callee) {
  const signature = checker.getResolvedSignature(node)?.declaration;
  const declarations = declarationsOf(symbolOf(callee));
  const type = declarations.map((d) => defined(d) ?? d).find(ts.isClassLike);
  const isFixed = (d) => !ts.isAccessor(d) && (ids.has(d) || (d.getSourceFile().isDeclarationFile &&
    (ts.isFunctionLike(d) || ts.isVariableDeclaration(d))));
  if (type) {
    const own = type.members.filter(ts.isConstructorDeclaration);
    record(callers, callee, [...own, type, signature], !isSuper(callee));
  } else if (isAccess(callee) && ['call', 'apply'].includes(callee.name?.text) && checker.getTypeAtLocation(callee.expression).getCallSignatures().length) {
    const target = declarationsOf(symbolOf(callee.expression));
    record(callers, unwrap(callee.expression), target.filter(isFixed), false);
    if (!target.length || !target.every(isFixed)) callers.forEach((id) => incomplete.add(id));
  } else if (declarations.length && declarations.every(isFixed)) {
    record(callers, callee, declarations, true);
  } else if (!isFunctionValue(callee) && callee.kind !== ts.SyntaxKind.ImportKeyword) {
    // A call through a value. Its type may still be that of one definition, as with `const { f } = api`.
    callers.forEach((id) => incomplete.add(id));
    const known = declarations.filter(isFixed);
    const spelled = (callee.name ?? callee).text;
    if (known.length) record(callers, callee, known, true);
    else if (ids.has(signature)) record(callers, callee, [signature, ...(ts.isConstructorDeclaration(signature) ? [signature.parent] : [])], spelled === definitions[ids.get(signature)].name);
  }
}

function visit(node, callers) {
  const id = ids.get(node);
  const module = ids.get(node.getSourceFile());
  if (id !== undefined && ts.isClassLike(node)) callers = [id, module, ...idsOf(node.members.filter(ts.isConstructorDeclaration))];
  // Whether a function expression has a name of its own is a matter of taste, so either caller is right.
  else if (id !== undefined && id !== callers[0]) callers = ts.isFunctionExpression(node) || ts.isPropertyAssignment(node) ? [id, ...callers] : [id];
  // An edge from a method to its override shows dispatch.
  if (id !== undefined && node.name && ts.isClassElement(node)) allow(idsOf(inherited(node.parent, node.name.getText())), [node]);

  if (ts.isDecorator(node)) {
    callers = [...callers, ...idsOf([ts.findAncestor(node, ts.isClassLike)]), module];
    allow(callers, declarationsOf(symbolOf(node.expression)));
  } else if (ts.isCallOrNewExpression(node) || ts.isTaggedTemplateExpression(node)) {
    call(callers, node, unwrap(node.expression ?? node.tag));
  } else if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][^.]*$/.test(node.tagName.getText())) {
    call(callers, node, node.tagName);
  } else if (isAccess(node)) {
    const isWrite = ts.isBinaryExpression(node.parent) && node.parent.left === node && node.parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    const accessors = declarationsOf(symbolOf(node)).filter(ts.isAccessor);
    if (accessors.length) record(callers, node, accessors.filter(isWrite ? ts.isSetAccessor : ts.isGetAccessor), false);
    allow(callers, accessors);
  }
  // A function handed over as a callback, bound or not.
  for (const argument of (ts.isJsxExpression(node) ? [node.expression] : node.arguments ?? []).map(unwrap)) {
    const passed = argument && ts.isCallExpression(argument) && argument.expression.name?.text === 'bind' ? argument.expression.expression : argument;
    if (passed && (ts.isIdentifier(passed) || isAccess(passed))) allow(callers, declarationsOf(symbolOf(passed)).filter((d) => !ts.isClassLike(d)));
    else if (isFunctionValue(passed)) allow(callers, [passed]);
  }
  ts.forEachChild(node, (child) => visit(child, callers));
}

for (const file of files) {
  for (const { code, messageText } of program.getSemanticDiagnostics(file)) if (code === 2307) console.error(`${file.fileName}: ${messageText}`);
  define(file);
}
files.forEach((file) => visit(file, []));
fs.writeFileSync(process.argv[3], gzipSync(JSON.stringify({
  corpus: path.basename(root),
  oracle: `TypeScript ${ts.version}`,
  definitions,
  calls: [...calls.values()],
  allowed: Object.fromEntries(Object.entries(allowed).map(([id, callees]) => [id, [...callees]])),
  complete: [...definitions.keys()].filter((id) => !incomplete.has(id)),
})));
