// Spells types and members from reflection alone: the independent view that the kit must match.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

internal static class Spelling
{
    private static readonly Dictionary<Type, string> Keywords = new()
    {
        [typeof(void)] = "void", [typeof(bool)] = "bool", [typeof(char)] = "char",
        [typeof(sbyte)] = "sbyte", [typeof(byte)] = "byte", [typeof(short)] = "short",
        [typeof(ushort)] = "ushort", [typeof(int)] = "int", [typeof(uint)] = "uint",
        [typeof(long)] = "long", [typeof(ulong)] = "ulong", [typeof(float)] = "float",
        [typeof(double)] = "double", [typeof(decimal)] = "decimal", [typeof(nint)] = "nint",
        [typeof(nuint)] = "nuint", [typeof(string)] = "string", [typeof(object)] = "object",
    };

    private static readonly Dictionary<string, string> Conversions = new()
    {
        ["op_Implicit"] = "implicit operator ",
        ["op_Explicit"] = "explicit operator ",
        ["op_CheckedExplicit"] = "explicit operator checked ",
    };

    // A MemberRef knows a method's generic parameters only by position.
    public static bool ByPosition { get; set; }

    public static string Of(Type type)
    {
        if (type.IsGenericMethodParameter && ByPosition)
            return "!!" + type.GenericParameterPosition;
        if (type.IsGenericParameter)
            return type.Name;
        if (type.IsByRef)
            return "ref " + Part(type.GetElementType());
        if (type.IsPointer)
            return Part(type.GetElementType()) + "*";
        if (type.IsArray)
            return OfArray(type);
#if NET8_0_OR_GREATER
        if (type.IsFunctionPointer)
        {
            var types = type.GetFunctionPointerParameterTypes().Append(type.GetFunctionPointerReturnType());
            return (type.IsUnmanagedFunctionPointer ? "delegate* unmanaged" : "delegate*") + Angled(types);
        }
#endif
        return OfNamed(type, type.GetGenericArguments());
    }

    public static string Of(MemberInfo member) => member switch
    {
        Type type => Of(type),
        MethodBase method => Owner(method) + MethodName(method) + "(" + string.Join(", ", Parameters(method)) + ")",
        _ => Owner(member) + member.Name,
    };

    private static string Part(Type type) => Keywords.GetValueOrDefault(type) ?? Of(type);

    private static string Angled(IEnumerable<Type> types) =>
        types.Any() ? "<" + string.Join(", ", types.Select(Part)) + ">" : "";

    private static string Owner(MemberInfo member) =>
        member.DeclaringType is null ? "" : Of(member.DeclaringType) + ".";

    private static string OfArray(Type type)
    {
        string ranks = "";
        for (; type.IsArray; type = type.GetElementType())
            ranks += "[" + new string(',', type.GetArrayRank() - 1) + "]";
        return Part(type) + ranks;
    }

    private static string OfNamed(Type type, Type[] arguments)
    {
        int inherited = type.DeclaringType?.GetGenericArguments().Length ?? 0;
        string outer = type.IsNested ? OfNamed(type.DeclaringType, arguments[..inherited]) : type.Namespace;
        string name = type.Name.Split('`')[0].Replace("\\", "", StringComparison.Ordinal);
        return (outer is null ? "" : outer + ".") + name + Angled(arguments[inherited..]);
    }

    private static string MethodName(MethodBase method)
    {
        if (Conversions.TryGetValue(method.Name, out string conversion))
            return conversion + Part(((MethodInfo)method).ReturnType);
        return method.Name + (method.IsGenericMethod ? Angled(method.GetGenericArguments()) : "");
    }

    private static IEnumerable<string> Parameters(MethodBase method)
    {
        foreach (var parameter in method.GetParameters())
        {
            Type type = parameter.ParameterType;
            yield return type.IsByRef ? Passing(parameter) + Part(type.GetElementType()) : Part(type);
        }
        if (method.CallingConvention.HasFlag(CallingConventions.VarArgs))
            yield return "__arglist";
    }

    private static string Passing(ParameterInfo parameter)
    {
        bool Has(string attribute) => parameter.CustomAttributes.Any(a => a.AttributeType.Name == attribute);
        if (parameter.IsOut && !parameter.IsIn)
            return "out ";
        if (parameter.IsIn && Has("IsReadOnlyAttribute"))
            return "in ";
        return parameter.IsIn && Has("RequiresLocationAttribute") ? "ref readonly " : "ref ";
    }
}
