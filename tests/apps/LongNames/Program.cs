// Gives the name in $LONG_NAME to an assembly, a method, a dynamic method and a thread.
using System;
using System.Reflection;
using System.Reflection.Emit;
using System.Threading;

string name = Environment.GetEnvironmentVariable("LONG_NAME");

var assembly = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName { Name = "a" + name }, AssemblyBuilderAccess.Run);
var type = assembly.DefineDynamicModule("module").DefineType("Holder");
type.DefineMethod("m" + name, MethodAttributes.Public | MethodAttributes.Static).GetILGenerator().Emit(OpCodes.Ret);
type.CreateType().GetMethod("m" + name).Invoke(null, null);

var dynamic = new DynamicMethod("d" + name, null, null);
dynamic.GetILGenerator().Emit(OpCodes.Ret);
dynamic.CreateDelegate<Action>()();

Thread.CurrentThread.Name = "t" + name;
