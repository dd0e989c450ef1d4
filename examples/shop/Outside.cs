// The world outside the shop. It has threads of its own and awaits nothing, so that the requests
// and awaits in a recording are the shop's.
using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;

namespace Shop;

static class Customers
{
    // A customer who asks for one page after another, until the shop closes. Returns after the first.
    internal static Thread Start(Uri shop, int pause, Func<int, string> page, CancellationToken closing)
    {
        var connection = new TcpClient(shop.Host, shop.Port);
        var replies = new StreamReader(connection.GetStream());
        void Visit(int visit)
        {
            connection.Client.Send(Encoding.ASCII.GetBytes($"GET {page(visit)} HTTP/1.1\r\nHost: shop\r\n\r\n"));
            while (replies.ReadLine() is not (null or "0")) { } // the last chunk of a reply is empty
        }

        Visit(0);
        var customer = new Thread(() =>
        {
            for (int visit = 1; !closing.IsCancellationRequested; visit++, Thread.Sleep(pause))
                Visit(visit);
            connection.Dispose();
        })
        { Name = "customer" };
        customer.Start();
        return customer;
    }
}

// Another company's HTTP service, on loopback, which takes 200 ms to answer.
static class Carrier
{
    internal static Uri Start()
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        new Thread(() => Serve(listener)) { Name = "carrier", IsBackground = true }.UnsafeStart();
        return new Uri($"http://{listener.LocalEndpoint}");
    }

    static void Serve(TcpListener listener)
    {
        while (true)
        {
            using TcpClient caller = listener.AcceptTcpClient();
            using var request = new StreamReader(caller.GetStream());
            while (request.ReadLine() is { Length: > 0 }) { }
            Thread.Sleep(200);
            caller.GetStream().Write("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nConnection: close\r\n\r\n5"u8);
        }
    }
}
