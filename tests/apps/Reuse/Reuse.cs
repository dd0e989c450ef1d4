// Makes code, runs it, and lets it be collected, so that new code takes its address. Code named
// Red is only ever called from CallRed, and Blue from CallBlue. Arguments: "dynamic" or "assembly",
// and the number of rounds. Prints how often a dynamic method's address passed from one colour to
// the other, and how many assemblies are left.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Reuse;

public static class Program
{
    private const long Turns = 12_000_000; // longer than a tick of the kernel, for the timer clock

    private static readonly Dictionary<nint, string> Owners = [];
    private static int reuses;

    private static void Main(string[] args)
    {
        for (int round = 0; round < int.Parse(args[1], null); round++)
        {
            Console.WriteLine($"round {round}");
            RunOnce(args[0] == "dynamic", round % 2 == 0 ? "Red" : "Blue");
            for (int i = 0; i < 4; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
        Console.WriteLine($"reuses {reuses} {AppDomain.CurrentDomain.GetAssemblies().Length}");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void RunOnce(bool dynamic, string colour)
    {
        Func<long, long> code = dynamic ? EmitMethod(colour) : EmitAssembly(colour);
        _ = colour == "Red" ? CallRed(code) : CallBlue(code);
        if (!dynamic)
            return;
        nint address = AddressOf(code);
        if (Owners.TryGetValue(address, out string? owner) && owner != colour)
            reuses++;
        Owners[address] = colour;
    }

    private static nint AddressOf(Delegate code) => (nint)typeof(Delegate)
        .GetField("_methodPtrAux", BindingFlags.NonPublic | BindingFlags.Instance)!.GetValue(code)!;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static long CallRed(Func<long, long> code) => code(Turns) + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static long CallBlue(Func<long, long> code) => code(Turns) + 2;

    // Compiled anew for each type, into the memory of that type's assembly.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Generic<T>(long turns)
    {
        long x = 0;
        for (long i = 0; i < turns; i++)
            x = x * x + i;
        return x;
    }

    private static void EmitLoop(ILGenerator il)
    {
        Label top = il.DefineLabel();
        il.MarkLabel(top);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldc_I8, 1L);
        il.Emit(OpCodes.Sub);
        il.Emit(OpCodes.Dup);
        il.Emit(OpCodes.Starg_S, (byte)0);
        il.Emit(OpCodes.Brtrue, top);
    }

    private static Func<long, long> EmitMethod(string colour)
    {
        var method = new DynamicMethod($"{colour}Code", typeof(long), [typeof(long)]);
        ILGenerator il = method.GetILGenerator();
        EmitLoop(il);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<long, long>>();
    }

    private static Func<long, long> EmitAssembly(string colour)
    {
        ModuleBuilder module = AssemblyBuilder
            .DefineDynamicAssembly(new AssemblyName(colour), AssemblyBuilderAccess.RunAndCollect)
            .DefineDynamicModule(colour);
        Type value = module.DefineType($"{colour}Value", TypeAttributes.Sealed, typeof(ValueType))
            .CreateType()!;
        TypeBuilder type = module.DefineType("Plugin", TypeAttributes.Public);
        ILGenerator il = type.DefineMethod($"{colour}Code",
            MethodAttributes.Public | MethodAttributes.Static, typeof(long), [typeof(long)])
            .GetILGenerator();
        EmitLoop(il);
        il.Emit(OpCodes.Ldc_I8, Turns / 2);
        il.Emit(OpCodes.Call, typeof(Program).GetMethod(nameof(Generic))!.MakeGenericMethod(value));
        il.Emit(OpCodes.Neg);
        il.Emit(OpCodes.Ret);
        return type.CreateType()!.GetMethod($"{colour}Code")!.CreateDelegate<Func<long, long>>();
    }
}
