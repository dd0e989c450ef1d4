using System;
using System.Linq;
using System.Net.Http;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Shop;

static class History
{
    internal static async Task<string> Show(int customer)
    {
        int spent = 0;
        foreach (int order in await Database.QueryAsync("SELECT id FROM orders WHERE customer = ?", customer))
            spent += (await Database.QueryAsync("SELECT total FROM orders WHERE id = ?", order))[0];
        return $"{spent} spent";
    }
}

static class Shipping
{
    static readonly HttpClient carrier = new(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = Carrier.Start() };

    internal static async Task<string> Quote(int item)
    {
        string price = await carrier.GetStringAsync($"/rates/{item}");
        return $"{price} to ship";
    }
}

static class Products
{
    internal static async Task<string> Show(int item)
    {
        int likes = await Reviews.CountLikes(item);
        return $"{likes} likes";
    }

    internal static async Task<string> Compare(int left, int right)
    {
        int leftLikes = await Reviews.CountLikes(left);
        int rightLikes = await Reviews.CountLikes(right);
        return $"{leftLikes} likes against {rightLikes}";
    }
}

static class Reviews
{
    static readonly string all = string.Concat(Enumerable.Range(0, 10_000).Select(i => $"Customer {i} likes item {i % 100}. "));

    internal static async Task<int> CountLikes(int item)
    {
        await Task.Delay(1); // stands for a read from a cache
        return Regex.Count(all, $@"\w+ \w+ item {item}\b");
    }
}
