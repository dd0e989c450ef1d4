// The world outside the shop. It has threads of its own and awaits nothing, so that the requests
// and awaits in a recording are the shop's.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;

namespace Shop;

static class Customers
{
    // A customer who asks for one page after another, until the shop closes. Returns after the first.
    internal static void Start(Uri shop, int pause, Func<int, string> page, CancellationToken closing)
    {
        StreamReader connection = Connect(shop);
        void Visit(int visit)
        {
            Ask(connection, page(visit));
            ReadReply(connection);
        }

        Visit(0);
        Run(() =>
        {
            for (int visit = 1; !closing.IsCancellationRequested; visit++, Thread.Sleep(pause))
                Visit(visit);
        });
    }

    // A customer for each page. They all ask at one time, and again when all have their replies.
    internal static void SendAtOnce(Uri shop, string[] pages, CancellationToken closing)
    {
        StreamReader[] connections = [.. pages.Select(_ => Connect(shop))];
        Run(() =>
        {
            while (!closing.IsCancellationRequested)
            {
                foreach ((StreamReader connection, string page) in connections.Zip(pages))
                    Ask(connection, page);
                Array.ForEach(connections, ReadReply);
            }
        });
    }

    static void Run(ThreadStart visits) => new Thread(visits) { Name = "customer", IsBackground = true }.Start();

    static StreamReader Connect(Uri shop)
    {
        var socket = new Socket(SocketType.Stream, ProtocolType.Tcp);
        socket.Connect(shop.Host, shop.Port);
        return new StreamReader(new NetworkStream(socket));
    }

    static void Ask(StreamReader connection, string page) =>
        connection.BaseStream.Write(Encoding.ASCII.GetBytes($"GET {page} HTTP/1.1\r\nHost: shop\r\n\r\n"));

    // The last chunk of a reply is empty.
    static void ReadReply(StreamReader connection)
    {
        while (connection.ReadLine() is not (null or "0")) { }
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
