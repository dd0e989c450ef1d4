// Prints each of its arguments on a line, as UTF-8 in hexadecimal.
using System;
using System.Text;

foreach (string argument in args)
{
    Console.WriteLine(Convert.ToHexString(Encoding.UTF8.GetBytes(argument)));
}
