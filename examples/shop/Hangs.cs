using System.Threading;
using System.Threading.Tasks;

namespace Shop;

sealed class Account
{
    internal int Points;
}

static class Gifts
{
    static readonly Account[] accounts = [new(), new()];

    internal static string Send(int giver, int taker)
    {
        lock (accounts[giver])
        {
            Thread.Sleep(10); // stands for a check of the balance
            lock (accounts[taker])
            {
                accounts[giver].Points--;
                accounts[taker].Points++;
            }
        }
        return "sent";
    }
}

static class Sale
{
    internal static string Show(int item)
    {
        int price = FetchPrice(item).Result;
        return $"now {price}";
    }

    static async Task<int> FetchPrice(int item)
    {
        await Task.Delay(500); // stands for a call to another service
        return item / 2;
    }
}
