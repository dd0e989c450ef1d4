// Something to time.
using System;
using System.Threading;

namespace Shop;

static class Cart
{
    public static int Price(int item) => item * 3;

    public static void Pay(int total)
    {
        Thread.Sleep(50);
        if (total > 1000)
            throw new InvalidOperationException("card declined");
    }
}

static class Program
{
    static void Main()
    {
        int total = 0;
        for (int item = 0; item < 20_000; item++)
            total += Cart.Price(item);
        Cart.Pay(10);
        try
        {
            Cart.Pay(total);
        }
        catch (InvalidOperationException e)
        {
            Console.WriteLine(e.Message);
        }
    }
}
