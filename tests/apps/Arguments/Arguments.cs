// Prints each of its arguments on a line, as UTF-8 in hexadecimal.
using System;
using System.Text;

internal static class Arguments
{
    private static void Main(string[] arguments)
    {
        foreach (string argument in arguments)
        {
            Console.WriteLine(Convert.ToHexString(Encoding.UTF8.GetBytes(argument)));
        }
    }
}
