// Compares the kit's names with reflection's over everything in an assembly.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

internal sealed class Survey
{
    private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public |
        BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    private readonly List<(string Group, string Expected, Kit.Request Request)> checks = new();

    // Prints "group<TAB>expected<TAB>actual" for each difference, then "group<TAB>count" for each group.
    public static void Run(Type anchor)
    {
        var survey = new Survey();
        foreach (Type type in anchor.Assembly.GetTypes().Where(type => type.FullName != "System.__Canon"))
            survey.AddType(type);
        survey.AddReferences(anchor, "TypeSpec", 0x1B000000);
        survey.AddReferences(anchor, "MethodSpec", 0x2B000000);
        Spelling.ByPosition = true;
        survey.AddReferences(anchor, "MemberRef", 0x0A000000);

        var answers = Kit.Ask(survey.checks.Select(check => check.Request).ToArray());
        foreach (var (check, actual) in survey.checks.Zip(answers))
        {
            if (check.Expected != actual)
                Console.WriteLine($"{check.Group}\t{check.Expected}\t{actual}");
        }
        foreach (var group in survey.checks.GroupBy(check => check.Group))
            Console.WriteLine($"{group.Key}\t{group.Count()}");
    }

    private void AddType(Type type)
    {
        checks.Add(("class", Spelling.Of(type), Kit.Class(type)));
        checks.Add(("TypeDef", Spelling.Of(type), Kit.Token(type, type.MetadataToken)));
        foreach (MemberInfo member in type.GetMembers(Declared).Where(member => member is not Type))
        {
            string expected = Spelling.Of(member);
            checks.Add((member.MemberType.ToString(), expected, Kit.Token(type, member.MetadataToken)));
            if (member is MethodBase method)
                checks.Add(("function", expected, Kit.Function(method)));
        }
    }

    private void AddReferences(Type anchor, string group, int table)
    {
        for (int token = table + 1; ; token++)
        {
            try
            {
                checks.Add((group, Spelling.Of(anchor.Module.ResolveMember(token)), Kit.Token(anchor, token)));
            }
            catch (ArgumentOutOfRangeException)
            {
                return;
            }
            catch (Exception e) when (e is ArgumentException or BadImageFormatException)
            {
                // The row mentions a generic parameter, and reflection resolves none without its owner.
            }
        }
    }
}
