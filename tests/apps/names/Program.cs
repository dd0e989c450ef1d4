// The program behind the tests of names. Its argument picks what it does.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection.Emit;
using Shop;

internal static unsafe class Program
{
    private static void Main(string[] args)
    {
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        switch (args[0])
        {
            case "survey":
                Survey.Run(Type.GetType(args[1], throwOnError: true));
                break;
            case "run":
                RunShapes();
                RunDynamicMethods();
                break;
            case "classes":
                Print(Classes().Select(Kit.Class));
                break;
            case "huge":
                Print(HugeClasses().Select(Kit.Class));
                break;
            default:
                Print(args.Select(token => Kit.Token(typeof(Program), Convert.ToInt32(token, 16))));
                break;
        }
    }

    private static void Print(IEnumerable<Kit.Request> requests)
    {
        foreach (string name in Kit.Ask(requests.ToArray()))
            Console.WriteLine(name);
    }

    private static void RunShapes()
    {
        Cart.Echo(new Bare());
        Cart.Echo("shared");
        Cart.Echo(new KeyValuePair<string, Bare>());
        Outer<int>.Inner<Bare>.Put(1, null);
        Outer<string>.Inner<long>.Put("", null);
        Cart.Add(1);
        Cart.Add(1, "");
        int number = 0;
        Cart.Pass(ref number, out _, 1m, null, null);
        Cart.Call(null, null);
        Cart.Größe_計算();
        Cart.Discount()(1);
        Till.PayAsync().Wait();
    }

    private static void RunDynamicMethods()
    {
        Type[] parameters = { typeof(Bare), typeof(List<Bare[]>), typeof(int).MakeByRefType() };
        foreach (string name in new[] { "Made", "lone\ud800" })
        {
            var method = new DynamicMethod(name, null, parameters, typeof(Program));
            method.GetILGenerator().Emit(OpCodes.Ret);
            method.Invoke(null, new object[] { new Bare(), null, 0 });
        }
        Expression<Func<int, int>> twice = x => 2 * x;
        twice.Compile()(1);
    }

    private static Type[] Classes() => new[]
    {
        typeof(string), typeof(Bare), typeof(byte[]), typeof(int[][,]), typeof(int?), typeof(int*[]),
        typeof(Outer<>.Inner<>), typeof(Outer<string>.Inner<Bare[]>), typeof(Outer<decimal>.Plain),
        typeof(Dictionary<string, List<object>>.Enumerator[,,]), typeof(int*),
    };

    private static Type[] HugeClasses()
    {
        Type deep = typeof(int), wide = typeof(Größe);
        for (int i = 0; i < 200; i++)
            deep = typeof(Outer<>).MakeGenericType(deep);
        for (int i = 0; i < 12; i++)
            wide = typeof(Tuple<,>).MakeGenericType(wide, wide);
        return new[] { deep, wide };
    }

    private struct Größe
    {
    }
}
