// Throws one exception for each argument. The `objects` test profiler takes the exception's message
// as a path into its Subject, and prints what it finds there.
using System;
using System.Collections.Generic;
using System.Runtime.Loader;

internal enum Colour : short { Red = -2, Green = 5 }

internal struct Point
{
    public byte X;
    public double Y;
    public string Label;
}

internal struct Segment
{
    public Point From;
    public Point To;
}

internal class Base<T>
{
    public T Item;
    public T[] Items;
    public KeyValuePair<T, Point> Pair;
    public int Hidden = 1;
    private readonly long inherited = 42;

    public long Inherited => inherited;
}

internal sealed unsafe class Subject : Base<Segment>
{
    public static int Static = 1;
    private static readonly int[] Two = { 2 }, Five = { 5 };

    public bool Flag = true;
    public char Letter = 'é';
    public sbyte I1 = sbyte.MinValue;
    public byte U1 = byte.MaxValue;
    public short I2 = short.MinValue;
    public ushort U2 = ushort.MaxValue;
    public int I4 = int.MinValue;
    public uint U4 = uint.MaxValue;
    public long I8 = long.MinValue;
    public ulong U8 = ulong.MaxValue;
    public nint Native = -7;
    public float R4 = 1.5f;
    public double R8 = -2.25;
    public int* Pointer = (int*)4096;
    public volatile int Volatile = 3;
    public new int Hidden = 2;
    public int Größe = 9;
    public Colour Colour = Colour.Red;
    public DayOfWeek Day = DayOfWeek.Friday;
    public Environment.SpecialFolder Folder = Environment.SpecialFolder.Fonts;
    public System.Xml.XmlNodeType Node = System.Xml.XmlNodeType.Text;
    public System.Numerics.BigInteger Big = -12;
    public System.Drawing.Point OfTwoAssemblies = new(1, 2);
    public TimeSpan Span = new(1234);
    public int? Maybe = 8;
    public (string, (long, object)) Tuple = ("one", (2, "three"));
    public List<int>.Enumerator Cursor = new List<int> { 4, 5 }.GetEnumerator();
    public Segment Segment = new() { To = new() { X = 3, Y = 4.5, Label = "end" } };
    public Base<string> Shared = new() { Item = "item", Pair = new("key", new() { X = 6 }) };
    public Base<Colour> OfEnum = new() { Item = Colour.Green };
    public Base<KeyValuePair<string, int>> Nest = new() { Pair = new(new("deep", 11), default) };
    public Dictionary<string, int> Map = new() { ["a"] = 1 };
    public string Text = "naïve 😀";
    public string Empty = "";
    public string Broken = "a\ud800b";
    public string WithNul = "a\0b";
    public string Long = new('x', 100_000);
    public string Nothing;
    public object BoxedInt = 17;
    public object BoxedEnum = Colour.Green;
    public object BoxedPoint = new Point { X = 1, Label = "boxed" };
    public int[] Numbers = { 1, -2, 3 };
    public int[] None = Array.Empty<int>();
    public string[] Words = { "a", null };
    public Colour[] Colours = { Colour.Green, Colour.Red };
    public Point[] Points = { new() { X = 1 }, new() { X = 2 } };
    public byte[][] Jagged = { new byte[] { 1 }, new byte[] { 2, 3 } };
    public double[,] Matrix = { { 1, 2, 3 }, { 4, 5, 6 } };
    public Array FromFive = Array.CreateInstance(typeof(long), Two, Five);
    public int*[] Pointers = { (int*)8, (int*)16 };

    public Subject()
    {
        Item.From.X = 7;
        Items = new[] { Segment };
        Nothing = null;
    }

    public string Property { get; } = "auto";
}

internal sealed class ProbeException : Exception
{
    public ProbeException(string path, Subject subject) : base(path) => Subject = subject;

    public Subject Subject { get; }
}

internal static class Program
{
    private static void Main(string[] paths)
    {
        new AssemblyLoadContext("second").LoadFromAssemblyPath(typeof(System.Drawing.Point).Assembly.Location);
        var subject = new Subject();
        foreach (string path in paths)
        {
            try
            {
                throw new ProbeException(path, subject);
            }
            catch (ProbeException)
            {
                GC.Collect();
            }
        }
    }
}
