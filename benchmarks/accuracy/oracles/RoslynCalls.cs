// The oracle for C#: writes the calls that Roslyn binds as a truth file (../README.md).
// roslyn.sh builds and runs it.
//
// Every .cs file under ROOT is compiled in one go, with DEBUG and TRACE defined, and ROOT's last
// part names the corpus. A caller is not complete if it holds a call that does not bind, or code
// that #if leaves out.

using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = Path.GetFullPath(args[0]).TrimEnd('/');
var parsing = new CSharpParseOptions(LanguageVersion.Latest, preprocessorSymbols: ["DEBUG", "TRACE"]);
var trees = Directory.EnumerateFiles(root, "*.cs", SearchOption.AllDirectories).Order(StringComparer.Ordinal)
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), parsing, Path.GetRelativePath(root, path))).ToList();
var compilation = CSharpCompilation.Create("corpus", trees, args.Skip(2).Select(path => MetadataReference.CreateFromFile(path)),
    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
var models = trees.Select(tree => compilation.GetSemanticModel(tree)).ToList();
var truth = new Truth();
models.ForEach(truth.Define);
truth.FindOverrides();
models.ForEach(truth.Read);
using var output = new GZipStream(File.Create(args[1]), CompressionLevel.SmallestSize);
JsonSerializer.Serialize(output, truth.Document(Path.GetFileName(root)));

class Truth
{
    static readonly SymbolEqualityComparer Same = SymbolEqualityComparer.Default;
    readonly List<object> definitions = [];
    readonly Dictionary<SyntaxNode, int> declared = [];
    readonly Dictionary<ISymbol, List<int>> ids = new(Same); // a partial type or method has several
    readonly Dictionary<ISymbol, HashSet<ISymbol>> above = new(Same); // what each overrides or implements
    readonly Dictionary<(int Caller, int Callee), List<int>> calls = [];
    readonly HashSet<(int, int)> named = [];
    readonly SortedDictionary<int, SortedSet<int>> allowed = [];
    readonly HashSet<int> incomplete = [];

    public object Document(string corpus) => new
    {
        corpus,
        oracle = $"Roslyn {typeof(Compilation).Assembly.GetName().Version}",
        definitions,
        calls = calls.Select(call => new { caller = call.Key.Caller, targets = call.Value, named = named.Contains(call.Key) }),
        allowed,
        complete = Enumerable.Range(0, definitions.Count).Except(incomplete),
    };

    public void Define(SemanticModel model)
    {
        var tree = model.SyntaxTree;
        int Line(int position) => tree.GetText().Lines.GetLinePosition(position).Line + 1;
        declared[tree.GetRoot()] = definitions.Count;
        definitions.Add(new { file = tree.FilePath, name = "<module>", line = 0, first = 0, last = tree.GetText().Lines.Count });
        foreach (var node in tree.GetRoot().DescendantNodes())
        {
            if (NameOf(node) is not var (name, token) || model.GetDeclaredSymbol(node) is not { } symbol) continue;
            declared[node] = definitions.Count;
            At(ids, Plain(symbol)).Add(definitions.Count);
            definitions.Add(new { file = tree.FilePath, name, line = Line(token.SpanStart), first = Line(node.SpanStart), last = Line(node.Span.End) });
        }
    }

    /// A property stands for its getter. Its other accessors are definitions inside it.
    static (string, SyntaxToken)? NameOf(SyntaxNode node) => node switch
    {
        BaseTypeDeclarationSyntax it when it.Identifier.Text != "" => (it.Identifier.ValueText, it.Identifier),
        DelegateDeclarationSyntax it => (it.Identifier.ValueText, it.Identifier),
        MethodDeclarationSyntax it => (it.Identifier.ValueText, it.Identifier),
        LocalFunctionStatementSyntax it => (it.Identifier.ValueText, it.Identifier),
        ConstructorDeclarationSyntax it => (it.Identifier.ValueText, it.Identifier),
        DestructorDeclarationSyntax it => ("~" + it.Identifier.ValueText, it.Identifier),
        OperatorDeclarationSyntax it => ("operator " + it.OperatorToken.Text, it.OperatorToken),
        ConversionOperatorDeclarationSyntax it => (it.ImplicitOrExplicitKeyword.Text + " operator", it.OperatorKeyword),
        PropertyDeclarationSyntax it => (it.Identifier.ValueText, it.Identifier),
        EventDeclarationSyntax it => (it.Identifier.ValueText, it.Identifier),
        IndexerDeclarationSyntax it => ("this[]", it.ThisKeyword),
        AccessorDeclarationSyntax it when it.Keyword.Text != "get" => (NameOf(it.Parent.Parent).Value.Item1, it.Keyword),
        _ => null,
    };

    public void FindOverrides()
    {
        foreach (var type in ids.Keys.OfType<INamedTypeSymbol>())
        {
            foreach (var member in type.GetMembers())
                if (((member as IMethodSymbol)?.OverriddenMethod ?? (member as IPropertySymbol)?.OverriddenProperty ?? (ISymbol)(member as IEventSymbol)?.OverriddenEvent) is { } overridden)
                    At(above, Plain(member)).Add(Plain(overridden));
            foreach (var member in type.AllInterfaces.SelectMany(each => each.GetMembers()))
                if (type.FindImplementationForInterfaceMember(member) is { } implementation)
                    At(above, Plain(implementation)).Add(Plain(member));
        }
    }

    public void Read(SemanticModel model)
    {
        var top = model.SyntaxTree.GetRoot();
        foreach (var skipped in top.DescendantTrivia().Where(each => each.IsKind(SyntaxKind.DisabledTextTrivia)))
            incomplete.Add(declared[skipped.Token.Parent.AncestorsAndSelf().First(each => each == top || declared.ContainsKey(each) && each.Span.Contains(skipped.Span))]);
        foreach (var node in top.DescendantNodes())
        {
            if (node is not (ExpressionSyntax or ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax or CommonForEachStatementSyntax
                or ConstructorDeclarationSyntax or TypeDeclarationSyntax or UsingStatementSyntax or VariableDeclaratorSyntax)) continue;
            var caller = declared[node.AncestorsAndSelf().First(each => declared.ContainsKey(each) && !Initializes(node, each))];
            var isSpelled = node is InvocationExpressionSyntax or ObjectCreationExpressionSyntax;
            var bound = model.GetSymbolInfo(node);
            if (bound.Symbol is IMethodSymbol method && node is not (SimpleNameSyntax or MemberAccessExpressionSyntax or MemberBindingExpressionSyntax))
                Record(caller, method, isSpelled);
            else if (bound.Symbol is IPropertySymbol or IEventSymbol)
                Access(caller, bound.Symbol);
            else if (bound.Symbol is null && (isSpelled || node is ImplicitObjectCreationExpressionSyntax or ConstructorInitializerSyntax))
                Unbound(model, caller, node);
            foreach (var implied in Implied(model, node).OfType<IMethodSymbol>()) Record(caller, implied, false);
        }
    }

    /// A property's initial value is its class's code, as a field's is.
    static bool Initializes(SyntaxNode code, SyntaxNode member) => member is PropertyDeclarationSyntax { Initializer: { } value } && value.Contains(code);

    void Unbound(SemanticModel model, int caller, SyntaxNode node)
    {
        if (node is BaseObjectCreationExpressionSyntax && model.GetTypeInfo(node).Type is { TypeKind: TypeKind.Delegate or TypeKind.TypeParameter } made)
            At(allowed, caller).UnionWith(Ids(made));
        else if (!model.GetConstantValue(node).HasValue) // nameof(...) looks like a call
            incomplete.Add(caller);
    }

    /// What the compiler calls with no call written.
    static IEnumerable<ISymbol> Implied(SemanticModel model, SyntaxNode node) => node switch
    {
        CommonForEachStatementSyntax loop => [model.GetForEachStatementInfo(loop).GetEnumeratorMethod],
        AwaitExpressionSyntax wait => [model.GetAwaitExpressionInfo(wait).GetAwaiterMethod],
        InitializerExpressionSyntax items when items.IsKind(SyntaxKind.CollectionInitializerExpression) =>
            items.Expressions.Select(each => model.GetCollectionInitializerSymbolInfo(each).Symbol),
        UsingStatementSyntax { Expression: { } resource } statement => [Disposer(model.GetTypeInfo(resource).Type, statement.AwaitKeyword)],
        VariableDeclaratorSyntax when model.GetDeclaredSymbol(node) is ILocalSymbol { IsUsing: true } local =>
            [Disposer(local.Type, node.Parent.Parent.GetFirstToken())],
        ConstructorDeclarationSyntax { Initializer: null } when model.GetDeclaredSymbol(node) is { IsStatic: false } own => [BaseConstructor(own.ContainingType)],
        TypeDeclarationSyntax when model.GetDeclaredSymbol(node) is INamedTypeSymbol type && type.InstanceConstructors.Any(each => each.IsImplicitlyDeclared) => [BaseConstructor(type)],
        ExpressionSyntax value when model.GetConversion(value) is { IsUserDefined: true } conversion => [conversion.MethodSymbol],
        _ => [],
    };

    static ISymbol BaseConstructor(INamedTypeSymbol type) => type.BaseType?.InstanceConstructors
        .Where(each => each.Parameters.All(parameter => parameter.IsOptional || parameter.IsParams)).MinBy(each => each.Parameters.Length);

    static ISymbol Disposer(ITypeSymbol type, SyntaxToken first) => Lineage(type).Concat(type?.AllInterfaces ?? [])
        .SelectMany(each => each.GetMembers(first.IsKind(SyntaxKind.AwaitKeyword) ? "DisposeAsync" : "Dispose"))
        .FirstOrDefault(each => each is IMethodSymbol { Parameters: [] });

    static IEnumerable<ITypeSymbol> Lineage(ITypeSymbol type) => type is null ? [] : Lineage(type.BaseType).Prepend(type);

    void Record(int caller, IMethodSymbol method, bool isSpelled)
    {
        var targets = method.MethodKind == MethodKind.Constructor ? [.. Ids(method), .. Ids(method.ContainingType)] : WithOverridden(method);
        if (targets.Count == 0 || (method.MethodKind != MethodKind.Constructor && !Ids(method).Any())) return;
        calls.TryAdd((caller, targets[0]), targets);
        if (isSpelled) named.Add((caller, targets[0]));
    }

    /// A property that has no code of its own is a variable, and using it is no call.
    void Access(int caller, ISymbol member)
    {
        var accessors = member is IPropertySymbol property ? new[] { property.SetMethod } : [((IEventSymbol)member).AddMethod, ((IEventSymbol)member).RemoveMethod];
        List<int> targets = [.. WithOverridden(member), .. accessors.Where(each => each is not null).SelectMany(WithOverridden)];
        var hasCode = member.DeclaringSyntaxReferences.Any(each => each.GetSyntax().DescendantNodes().Any(part => part is BlockSyntax or ArrowExpressionClauseSyntax));
        if (targets.Count > 0 && (hasCode || member.IsAbstract) && Ids(member).Any()) calls.TryAdd((caller, targets[0]), targets);
    }

    List<int> WithOverridden(ISymbol member)
    {
        List<ISymbol> found = [Plain(member)];
        for (var index = 0; index < found.Count; index++) found.AddRange(above.GetValueOrDefault(found[index], []).Except(found, Same).ToList());
        return [.. found.SelectMany(Ids)];
    }

    IEnumerable<int> Ids(ISymbol symbol) => ids.GetValueOrDefault(Plain(symbol), []);

    /// A symbol as it is declared: without type arguments, and an extension with its first parameter.
    static ISymbol Plain(ISymbol symbol) => symbol is IMethodSymbol method
        ? (method.ReducedFrom ?? method).OriginalDefinition.PartialDefinitionPart ?? (method.ReducedFrom ?? method).OriginalDefinition
        : symbol.OriginalDefinition;

    static TValue At<TKey, TValue>(IDictionary<TKey, TValue> table, TKey key) where TValue : new() =>
        table.TryGetValue(key, out var found) ? found : table[key] = new();
}
