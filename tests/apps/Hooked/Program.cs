// Calls methods that pass and return every class of value, 1,000 times each, and prints the sums.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

namespace Hooked;

record struct Mixed(long Whole, double Real);
record struct Reversed(double Real, long Whole);
record struct Longs(long First, long Second);
record struct Doubles(double First, double Second);
record struct Large(long A, double B, long C, float D);

static class Subjects
{
    public static long Integers(long a, int b, short c, byte d, long e, long f, long g) => a + 3L * b + 5L * c + 7L * d + 11 * e + 13 * f + 17 * g;
    public static double Reals(double a, float b, double c, double d, double e, double f, double g, double h, double i) => a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i;
    public static Vector4 Floats(Vector4 a, Vector2 b) => a * b.X + new Vector4(b.Y);
    public static Vector128<int> Vector(Vector128<int> a, int b) => a.WithElement(3, a.GetElement(0) + b);
    public static Vector256<double> Wide(Vector256<double> a, double b) => a.WithElement(3, a.GetElement(2) + b);
    public static Mixed Mix(Mixed a, Reversed b) => new(a.Whole + b.Whole, a.Real * b.Real);
    public static Reversed Reverse(Mixed a) => new(a.Real + 0.5, a.Whole * 3);
    public static Longs TwoLongs(Longs a) => new(a.Second + 1, a.First * 2);
    public static Doubles TwoDoubles(Doubles a) => new(a.Second + 1, a.First * 2);
    public static Large Spill(Large a, int b) => new(a.C + b, a.D, a.A, (float)a.B);
    public static double Jumps(long a, double b, long c, double d) => Lands(c, d, a, b);
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static double Lands(long a, double b, long c, double d) => a * b - c / (d + 1);

    public static int Errno() => Marshal.GetLastSystemError();
}

static class Program
{
    static void Main()
    {
        var sums = new double[12];
        for (int i = 1; i <= 1000; i++)
        {
            sums[0] += Subjects.Integers(i, 2, 3, 4, 5, 6, 7);
            sums[1] += Subjects.Reals(i, 2.5f, 3, 4, 5, 6, 7, 8, 9);
            sums[2] += Vector4.Dot(Subjects.Floats(new(i, 2, 3, 4), new(2, i)), new(1, 2, 3, 4));
            sums[3] += Subjects.Vector(Vector128.Create(i, 2, 3, 4), i).GetElement(3);
            sums[4] += Subjects.Wide(Vector256.Create(1.0, 2, i, 4), 0.25).GetElement(3);
            var mixed = Subjects.Mix(new(i, 1.5), new(i, 7));
            sums[5] += mixed.Whole + 3 * mixed.Real;
            var reversed = Subjects.Reverse(new(i, i));
            sums[6] += reversed.Whole + 5 * reversed.Real;
            var longs = Subjects.TwoLongs(new(i, 9));
            sums[7] += longs.First + 3 * longs.Second;
            var doubles = Subjects.TwoDoubles(new(i, 9.5));
            sums[8] += doubles.First + 3 * doubles.Second;
            var large = Subjects.Spill(new(i, 2, 3, 4), i);
            sums[9] += large.A + 2 * large.B + 3 * large.C + 4 * large.D;
            sums[10] += Subjects.Jumps(i, 3, 2 * i, 0.5);
            Marshal.SetLastSystemError(i);
            sums[11] += Subjects.Errno();
        }
        Console.WriteLine("sums " + string.Join(' ', sums));
    }
}
